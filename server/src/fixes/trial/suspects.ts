// Where a comparison starts: the arguments that an edit rewrites, and those that may read a file which it rewrites.
import { posix } from "node:path";
import { groupBy, isDefined } from "../../base/collections";
import { matchesIn } from "../../base/matches";
import { READS_FILE } from "../../eval/read-files";
import type { Config } from "../../modules/config";
import { EditedModule } from "../../modules/edited-module";
import { declarationsByBlock, itemsIn, nameOfPart, type Parts, partsAt } from "../../modules/mentions";
import type { Declaration, Module, Section } from "../../modules/module";
import { textOf } from "../../syntax/query";
import type { SourceFile } from "../../syntax/syntax";

/** Those whose text differs, that are new, or that are gone. */
export function rewrittenIn(module: Module, edited: Module): Parts[] {
  if (!(edited instanceof EditedModule)) return [];
  return [...edited.rewritten].flatMap(([block, after]) => {
    const declaration = declarationsByBlock(module).get(block);
    const before = declaration?.sections.find((section) => section.block === block);
    return declaration && before ? new Map([[declaration, differingParts(before, after)]]) : [];
  });
}

/** Those that call a function on a file, or that name one of these. */
export function readingIn(module: Module, paths: readonly string[]): Parts[] {
  if (paths.length === 0) return [];
  const names = paths.map((path) => posix.basename(path).replace(/\W/g, "."));
  const sign = new RegExp([READS_FILE.source, ...names].join("|"), "g");
  const offsetsIn = ({ text }: SourceFile): number[] => matchesIn(text, sign).map(({ index }) => index);
  return module.files.map((file) => partsAt(module, file, offsetsIn(file)));
}

/** The root variables to which an edited var file gives another value. */
export function reassignedIn(path: string, before: Config, after: Config): Declaration[] {
  const [one, other] = [before, after].map(({ files }) => files.parse(path));
  if (!one || !other) return [];
  const textsIn = (file: SourceFile): Map<string, string> =>
    new Map(file.body.attributes.map(({ name, value }) => [name.text, textOf(file, value)]));
  const names = differingKeys(textsIn(one), textsIn(other));
  return [...names].map((name) => before.root.module.find(`var.${name}`)).filter(isDefined);
}

function differingParts(before: Section, after: Section): Set<string> {
  const textsIn = ({ file, block }: Section): Map<string, string> =>
    new Map(
      [...groupBy(itemsIn(block), nameOfPart)].map(([name, items]) => [
        name,
        items.map((item) => textOf(file, item.kind === "attribute" ? item.value : item)).join("\n"),
      ]),
    );
  return differingKeys(textsIn(before), textsIn(after));
}

function differingKeys(one: ReadonlyMap<string, string>, other: ReadonlyMap<string, string>): Set<string> {
  return new Set([...one.keys(), ...other.keys()].filter((key) => one.get(key) !== other.get(key)));
}
