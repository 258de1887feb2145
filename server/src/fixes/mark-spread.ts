// A new sensitivity mark travels. Terraform refuses it in `for_each`, and in a root output that doesn't declare it.
import { groupBy, isDefined, oncePer } from "../base/collections";
import type { Edit } from "../base/edit";
import type { Config } from "../config/config";
import { blocksOf } from "../config/instances";
import { argumentOf, type Declaration } from "../config/module";
import { argumentTerm, type Term } from "../config/term";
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
  if (!edits || taintsOfCollections(code).some(getsMark)) return undefined;
  const outputs = unmarkedOutputs(code)
    .filter(({ taints }) => taints.some(getsMark))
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

const unmarkedOutputs = oncePer(({ root }: Config) =>
  blocksOf(root, root.module.all("output"))
    .filter(({ declaration }) => !isMarkedSensitive(declaration))
    .map((output) => ({ declaration: output.declaration, taints: allTaintsOf(output, ["value"]) })),
);

/** Of all that any `for_each` goes over. */
const taintsOfCollections = oncePer((code: Config): Taint[] =>
  code.blocks().flatMap(({ declaration: { file, block }, scope }) =>
    forEachArgumentsIn(block).flatMap((attribute) => {
      const term = argumentTerm({ file, attribute }, scope);
      const { end, trail } = trace(term);
      // A map may hold marked values, as long as the map itself has no mark.
      const isWrittenMap = end.kind === "expression" && end.expression.kind === "object";
      return isWrittenMap ? { trail, isMarked: false, isLegible: true } : allTaintsOf(term, []);
    }),
  ),
);

/** A mark on an argument comes out again wherever another block reads that argument. */
function allTaintsOf(term: Term, path: readonly string[], seen = new Set<string>()): Taint[] {
  return taintsOf(term, path).flatMap((taint) => {
    if (!taint.attribute || taint.unmarking) return taint;
    const { block } = taint.attribute;
    const names = taint.attribute.path.slice(0, 1).map(String);
    const identity = [block.scope.module.module.folder, block.declaration.name, ...names].join(" ");
    return seen.has(identity) ? taint : [taint, ...allTaintsOf(block, names, seen.add(identity))];
  });
}
