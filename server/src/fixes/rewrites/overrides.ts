// Where others share a map, one of its readers can lay a key over it: `tags = merge(local.tags, { Team = "ci" })`.
import { posix } from "node:path";
import { stagesOf } from "../../eval/origin";
import { isCodeFile } from "../../modules/files";
import { replaceExpression } from "../../syntax/edit/body";
import { writeEntry } from "../../syntax/edit/write";
import { textOf, traversalOf } from "../../syntax/query";
import { asString } from "../../value/value";
import type { Goal, Rewrite } from "./rewrites";

/** At each place that hands the map on by its name, from the map to its use. So a module's call comes before the module. */
export function* overridesOf({ value, wanted }: Goal): Iterable<Rewrite> {
  if (asString(wanted) === undefined) return;
  const hops = (stagesOf(value) ?? []).flatMap(({ node, below }) =>
    node.kind === "hop" ? { ...node.hop, below } : [],
  );
  for (const [index, { file, expression, below }] of [...hops.entries()].reverse()) {
    const [key] = below;
    if (!expression || below.length !== 1 || typeof key !== "string") continue;
    if (!isCodeFile(posix.basename(file.path)) || !traversalOf(expression)) continue;
    const entry = writeEntry(key, wanted, { dialect: "native", multiline: false });
    const edits = replaceExpression(file, expression, `merge(${textOf(file, expression)}, { ${entry} })`);
    if (edits) yield { file, target: expression, trail: hops.slice(0, index + 1), edits };
  }
}
