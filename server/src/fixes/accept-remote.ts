import { posix } from "node:path";
import { isIdentifier, lastName } from "../base/path";
import { type Text, text } from "../base/text";
import type { AttributeDiff } from "../changes/diff";
import { fitsPlan } from "../changes/provider-filled";
import { evaluate } from "../config/evaluate";
import { isInside } from "../config/locate";
import type { ExpressionTerm } from "../config/term";
import { trace } from "../config/trace";
import { setArgument } from "../hcl/edit/body";
import { replaceWithValue } from "../hcl/edit/literal";
import { childrenOf } from "../hcl/query";
import type { Expression } from "../hcl/syntax";
import { quote } from "../base/path";
import { agrees } from "../value/agree";
import { isOpaque, isSame } from "../value/compare";
import { pairItems } from "../value/fit";
import { show } from "../value/show";
import { asString, holds, listValue, objectValue, partOf, partsOf, type Value } from "../value/value";
import type { BuiltFix, Fix, Safety } from "./fix";
import { safetyOfEditing, suitsEveryUser } from "./shared-code";

/** Writes the API's value where the planned one comes from: a literal in the block, a local, a module call or tfvars. */
export function acceptRemote(diff: AttributeDiff, safety: Safety): Fix {
  const build = (): BuiltFix | undefined => {
    const { resource, path, remote, planned } = diff;
    const isSecret = (part: Value): boolean => part.kind === "secret";
    const isUnusable = holds(remote, (part) => isSecret(part) || isOpaque(part)) || holds(planned, isSecret);
    if (isUnusable || resource.change.rebuilt?.some((rebuilt) => rebuilt[0] === path[0])) return undefined;
    return planned.kind === "null" || resource.isWritten(path) === false
      ? addValue(diff, safety)
      : editValue(diff, safety);
  };
  return { kind: "accept-remote", build };
}

function editValue(diff: AttributeDiff, safety: Safety): BuiltFix | undefined {
  const { resource, path, remote, planned } = diff;
  const origin = literalAt(diff);
  if (!origin) return undefined;
  const written = evaluate(origin.term);
  const isList = resource.shapes.at(path) === "list";
  if (!agrees(written, planned, isList ? "in order" : "any order")) return undefined;
  // Providers add attributes to objects, and the code may not set all of those.
  if (holds(remote, (part) => part.kind === "object" && part !== remote)) return undefined;

  const wantsTheSame = (other: AttributeDiff): boolean =>
    isSame(other.remote, remote) && !fitsPlan(other.remote, other);
  const { file, expression } = origin.term;
  if (!suitsEveryUser(diff, { file, span: expression, trail: origin.trail }, wantsTheSame)) return undefined;
  const edits = replaceWithValue(file, expression, isList ? remote : inOrderOf(written, remote));
  return edits && { title: titleOf(diff, origin.term), safety: safetyOfEditing(file, resource, safety), edits };
}

/** For a value that the code leaves out: a key of a literal map, or an argument of the block. */
function addValue(diff: AttributeDiff, safety: Safety): BuiltFix | undefined {
  const { resource, path, remote } = diff;
  const { block } = resource;
  const [name, value] = [lastName(path), asString(remote)];
  if (!block || value === undefined || typeof path.at(-1) !== "string") return undefined;
  const wantsTheSame = (other: AttributeDiff): boolean => isSame(partOf(other.remote, name), remote);
  const parent = resource.diffAt(path.slice(0, -1));
  const { end, rest, trail } = trace(block, parent.path);
  const title = text`Set ${resource.shapes.format(path)} to ${show(remote)}, as the API has it`;

  const section = end.kind === "body" ? end.sections.at(-1) : undefined;
  if (
    section &&
    isIdentifier(name) &&
    suitsEveryUser(parent, { ...section, span: section.block, trail }, wantsTheSame)
  ) {
    const edits = setArgument(section.file, section.block, name, remote.kind === "string" ? quote(value) : value);
    return edits && { title, safety: safetyOfEditing(section.file, resource, safety), edits };
  }
  if (end.kind !== "expression" || rest.length > 0 || end.expression.kind !== "object" || !isConstant(end.expression))
    return undefined;
  if (!suitsEveryUser(parent, { file: end.file, span: end.expression, trail }, wantsTheSame)) return undefined;
  const entries = partsOf(evaluate(end)).map(([key, part]) => [String(key), part] as const);
  const edits = replaceWithValue(end.file, end.expression, objectValue([...entries, [name, remote]]));
  return edits && { title, safety: safetyOfEditing(end.file, resource, safety), edits };
}

function literalAt({
  resource: { block },
  path,
}: AttributeDiff): { term: ExpressionTerm; trail: ReturnType<typeof trace>["trail"] } | undefined {
  const traced = block && trace(block, path);
  if (traced?.end.kind !== "expression" || traced.rest.length > 0) return undefined;
  return isConstant(traced.end.expression) ? { term: traced.end, trail: traced.trail } : undefined;
}

function isConstant(expression: Expression): boolean {
  if (expression.kind === "tuple" || expression.kind === "object") return childrenOf(expression).every(isConstant);
  return ["string", "number", "bool", "null"].includes(expression.kind);
}

/** A set has no order, so its members stay where the author put them, and a new one takes the place of one that goes. */
function inOrderOf(written: Value, remote: Value): Value {
  if (written.kind !== "list" || remote.kind !== "list") return remote;
  const kept = pairItems(written, remote, () => false);
  const keptIndexes = new Set(kept);
  const added = remote.items.filter((_, index) => !keptIndexes.has(index)).reverse();
  const placed = kept.flatMap((index) => remote.items[index] ?? added.pop() ?? []);
  return listValue([...placed, ...added.reverse()]);
}

function titleOf({ resource, path, remote }: AttributeDiff, { file, expression }: ExpressionTerm): Text {
  const isHere = resource.block && isInside(resource.block, { file, span: expression });
  const where = isHere ? [] : text` in ${posix.relative(resource.changes.code.folder, file.path)}`;
  return text`Set ${resource.shapes.format(path)} to ${show(remote)}${where}, as the API has it`;
}
