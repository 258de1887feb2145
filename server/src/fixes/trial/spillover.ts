// Tries an edit in each other environment that runs the edited files.
import { posix } from "node:path";
import type { Edit } from "../../base/edit";
import { fileName } from "../../base/names";
import { contains } from "../../base/position";
import { type Text, text } from "../../base/text";
import { isMentioned } from "../../eval/dependents";
import type { Config } from "../../modules/config";
import { isCodeFile, isVariablesFile } from "../../modules/files";
import { keywordOf, nameOf } from "../../modules/instances";
import type { Declaration } from "../../modules/module";
import type { Environment, Others, Sharing, Surroundings } from "../surroundings";
import type { Alteration } from "./comparison";
import { mayReadCode } from "./data-files";
import { inAnyEnvironment } from "./edited";
import { throughLinks } from "./links";
import { tryEdits } from "./trial";

/** What an edit changes, or may change, beyond its own plan. */
export interface Spillover extends Sharing {
  readonly into: "root modules" | "environments";
}

/** `intended` holds the blocks that the edit changes in its own plan. Undefined if it changes nothing anywhere else. */
export function spilloverOf(
  code: Config,
  edits: readonly Edit[],
  intended: ReadonlySet<Declaration>,
  surroundings: Surroundings,
): Spillover | undefined {
  const files = [...new Set(edits.map(({ file }) => file))];
  const roots = effectOn(
    files.map((file) => surroundings.otherRootModules(file)),
    edits,
  );
  if (roots) return { ...roots, into: "root modules" };
  const others = files.map((file) => surroundings.otherEnvironments(file));
  const effect = surroundings.signOfEnvironments() ? effectOn(others, edits) : latentEffect(code, edits, intended);
  return effect && { ...effect, into: "environments" };
}

/** No spillover is narrower than any, and one that stays in the root module is narrower than one that leaves it. */
export function isNarrower(one: Spillover | undefined, other: Spillover | undefined): boolean {
  return other !== undefined && (!one || (one.into === "environments" && other.into === "root modules"));
}

function effectOn(others: readonly Others[], edits: readonly Edit[]): Sharing | undefined {
  for (const environment of new Set(others.flatMap(({ listed }) => listed))) {
    const effect = effectIn(environment, edits);
    if (effect) return { why: text`${environment.why}, and ${effect}`, isSeen: environment.isSeen };
  }
  return others.find(({ unlisted }) => unlisted)?.unlisted;
}

function effectIn({ code }: Environment, edits: readonly Edit[]): Text | undefined {
  const { alterations, unsearched } = tryEdits(code, edits);
  if (unsearched !== undefined) return text`not all of ${fileName(code.folder, unsearched)} can be searched`;
  const [first] = alterations;
  return first && text`${nameOf(first.block)} can change there`;
}

/** With no other environment in sight, the code itself may still provide for one: by a default, or by a branch. */
function latentEffect(code: Config, edits: readonly Edit[], intended: ReadonlySet<Declaration>): Sharing | undefined {
  const givesValues = ({ file }: Edit): boolean =>
    code.files.unit ? !isCodeFile(posix.basename(file)) : isVariablesFile(file);
  if (code.root.module.all("variable").length === 0 || edits.every(givesValues)) return undefined;
  if (throughLinks(code, edits).every((edit) => isInUnreadResource(edit, code, intended))) return undefined;
  const { alterations, unsearched } = tryEdits(inAnyEnvironment(code), edits);
  if (unsearched !== undefined) return { why: text`the search for its readers gave up`, isSeen: false };
  // What stays unknown in a variable shows in the blocks that read it.
  const isLatent = ({ kind, block }: Alteration): boolean =>
    kind === "variable" ? !block.module.call : !intended.has(block.declaration) && keywordOf(block) !== "variable";
  const block = alterations.find(isLatent)?.block;
  if (!block) return undefined;
  const why =
    keywordOf(block) === "variable"
      ? text`the default of ${nameOf(block)} serves every run that doesn't set it`
      : text`${nameOf(block)} reads the value in a run with other variables`;
  return { why, isSeen: false };
}

/** Such an edit reaches no other block, whatever the inputs are. */
function isInUnreadResource(edit: Edit, code: Config, intended: ReadonlySet<Declaration>): boolean {
  const holder = [...intended].find(({ file, block }) => file.path === edit.file && contains(block.body, edit));
  return holder?.block.type.text === "resource" && !mayReadCode(code) && !code.callsOf(holder).some(isMentioned);
}
