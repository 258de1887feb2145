import { isDefined } from "../base/collections";
import type { Path } from "../base/path";
import { text } from "../base/text";
import { ignoredChanges } from "../config/lifecycle";
import type { Argument } from "../config/module";
import { isMentioned } from "../config/referrers";
import type { BlockInstance } from "../config/term";
import { insertArgumentAfter, renameArgument } from "../hcl/edit/body";
import { realign } from "../hcl/edit/realign";
import { textOf } from "../hcl/query";
import { touches } from "../secrets/paths";
import { taintsOf } from "../secrets/taint";
import type { Fix } from "./fix";

/** An argument, and the write-only one that can take its place. */
export interface WriteOnlyTwin extends Argument {
  readonly path: Path;
  readonly name: string;
  /** The argument that must change for a new value to be sent. */
  readonly version?: string;
}

export function writeOnly(block: BlockInstance, { file, attribute, path, name, version }: WriteOnlyTwin): Fix {
  return {
    kind: "write-only",
    build: () => {
      const isIgnored = ignoredChanges(block.declaration).some((entry) => touches(entry.path, path));
      if (version === undefined || isIgnored || isRead(block, path)) return undefined;
      const steps = [renameArgument(file, attribute, name), insertArgumentAfter(file, attribute, version, "1")];
      if (!steps.every(isDefined)) return undefined;
      const title = text`Switch to ${name}, and raise ${version} for each new value`;
      // From now on, a new secret alone makes no diff.
      return { title, safety: "decision", edits: realign(file, steps.flat()) };
    },
  };
}

/** What reads the argument back would get null. */
function isRead(owner: BlockInstance, path: Path): boolean {
  const { declaration, scope } = owner;
  const readsIt = (reader: BlockInstance): boolean =>
    taintsOf(reader).some(
      ({ attribute }) => attribute?.block.declaration === declaration && touches(attribute.path, path),
    );
  const mentions = ({ declaration: { file, block } }: BlockInstance): boolean =>
    textOf(file, block).includes(declaration.name);
  return isMentioned(owner) && scope.module.config.blocks().some((reader) => mentions(reader) && readsIt(reader));
}
