// A new sensitivity mark travels. Terraform refuses it in `for_each`, and in a root output that doesn't declare it.
import { groupBy, isDefined } from "../base/collections";
import type { Edit } from "../base/edit";
import type { Config } from "../config/config";
import { argumentOf, type Declaration } from "../config/module";
import { argumentTerm, type BlockInstance, type Term } from "../config/term";
import { trace } from "../config/trace";
import { setArgument } from "../hcl/edit/body";
import { realign } from "../hcl/edit/realign";
import { forEachArgumentsIn } from "../hcl/query";
import { type Taint, taintsOf } from "../secrets/taint";
import { isMarkedSensitive } from "../secrets/variables";

/** Says whether a taint is one that the fix will mark. */
export type GetsMark = (taint: Taint) => boolean;

/** The edits, with the marks on root outputs that they call for. Undefined if the code would no longer plan. */
export function withSpreadMark(
  code: Config,
  edits: readonly Edit[] | undefined,
  getsMark: GetsMark,
): Edit[] | undefined {
  if (!edits || code.blocks().some((block) => repeatsOverMark(block, getsMark))) return undefined;
  const outputs = code
    .blocks()
    .filter(({ declaration, scope }) => scope.module === code.root && declaration.block.type.text === "output")
    .filter((output) => !isMarkedSensitive(output.declaration) && reaches(output, ["value"], getsMark))
    .map(({ declaration }) => markDeclaration(declaration));
  if (!outputs.every(isDefined)) return undefined;
  return [...groupBy([...edits, ...outputs.flat()], ({ file }) => file)].flatMap(([path, inFile]) => {
    const file = code.files.parse(path);
    return file ? realign(file, inFile) : inFile;
  });
}

export function markDeclaration({ sections, ...declaration }: Declaration): Edit[] | undefined {
  const { file, block } = sections.findLast((section) => argumentOf([section], "sensitive")) ?? declaration;
  return setArgument(file, block, "sensitive", "true");
}

/** A mark on an argument comes out again wherever another block reads that argument. */
function reaches(term: Term, path: readonly string[], getsMark: GetsMark, seen = new Set<string>()): boolean {
  return taintsOf(term, path).some((taint) => {
    if (getsMark(taint)) return true;
    if (!taint.attribute || taint.unmarking) return false;
    const { block } = taint.attribute;
    const names = taint.attribute.path.slice(0, 1).map(String);
    const identity = [block.scope.module.module.folder, block.declaration.name, ...names].join(" ");
    return !seen.has(identity) && reaches(block, names, getsMark, seen.add(identity));
  });
}

function repeatsOverMark({ declaration, scope }: BlockInstance, getsMark: GetsMark): boolean {
  return forEachArgumentsIn(declaration.block).some((attribute) => {
    const term = argumentTerm({ file: declaration.file, attribute }, scope);
    const { end, trail } = trace(term);
    // A map may hold marked values, as long as the map itself has no mark.
    const isWrittenMap = end.kind === "expression" && end.expression.kind === "object";
    return isWrittenMap ? getsMark({ trail, isMarked: false, isLegible: true }) : reaches(term, [], getsMark);
  });
}
