import { posix } from "node:path";
import { lastName, quote } from "../base/path";
import { type Text, text } from "../base/text";
import type { AttributeDiff } from "../changes/diff";
import { encodedPartOf } from "../changes/encoded";
import { fitsPlan, isMapKey } from "../changes/provider-filled";
import { evaluate } from "../config/evaluate";
import { isInside } from "../config/locate";
import type { BlockInstance, BodyTerm, ExpressionTerm } from "../config/term";
import { trace, type Trace } from "../config/trace";
import type { Edit } from "../base/edit";
import { setArgument } from "../hcl/edit/body";
import { replaceWithValue } from "../hcl/edit/literal";
import { constantOf } from "../hcl/edit/write";
import { agrees } from "../value/agree";
import { isOpaque, isSame } from "../value/compare";
import { pairItems } from "../value/fit";
import { show } from "../value/show";
import { asString, holds, listValue, objectValue, partOf, partsOf, type Value } from "../value/value";
import type { BuiltFix, Fix, Safety } from "./fix";
import { type Origin, safetyOfEditing, suitsEveryUser } from "./shared-code";

interface Rewrite {
  readonly origin: Origin;
  readonly value: Value;
  readonly edits: readonly Edit[] | undefined;
}

/** Writes the API's value where the planned one comes from: a literal in the block, a local, a module call or tfvars. */
export function acceptRemote(whole: AttributeDiff, safety: Safety): Fix {
  const build = (): BuiltFix | undefined => {
    const diff = encodedPartOf(whole) ?? whole;
    const { resource, path, remote, planned } = diff;
    const { block } = resource;
    const isSecret = [remote, planned].some((side) => holds(side, ({ kind }) => kind === "secret"));
    if (!block || isSecret || resource.isRebuilt(path)) return undefined;

    const editsParent = resource.isWritten(path) === false || (remote.kind === "null" && isMapKey(diff));
    // In a document, a key that is null and one that is absent are two texts.
    if (diff !== whole && remote.kind === "null") return undefined;
    const rewrite = editsParent ? editParent(diff, block) : editValue(diff, block, diff !== whole);
    const fed = editsParent ? resource.diffAt(path.slice(0, -1)) : diff;
    const wantsTheSame = (other: AttributeDiff): boolean =>
      editsParent
        ? isSame(partOf(other.remote, lastName(path)), remote)
        : isSame(other.remote, remote) && !fitsPlan(remote, other);
    if (!rewrite?.edits || !suitsEveryUser(fed, rewrite.origin, wantsTheSame)) return undefined;
    return {
      title: titleOf(diff, block, rewrite),
      safety: safetyOfEditing(rewrite.origin.file, resource, safety),
      edits: rewrite.edits,
    };
  };
  return { kind: "accept-remote", build };
}

function editValue(diff: AttributeDiff, block: BlockInstance, isEncoded: boolean): Rewrite | undefined {
  const traced = trace(block, diff.path);
  const literal = literalOf(traced);
  if (!literal) return undefined;
  const written = evaluate(literal);
  const { remote, planned } = withHiddenItems(diff, written);
  const isList = isEncoded || diff.resource.shapes.at(diff.path) === "list";
  // Providers add attributes to the objects in a collection, and the code may not set all of those.
  const isUnwritable = holds(remote, (part) => isOpaque(part) || (part.kind === "object" && part !== remote));
  if (isUnwritable || !agrees(written, planned, isList ? "in order" : "any order")) return undefined;

  const value = isList ? remote : inOrderOf(written, remote);
  return { origin: originOf(literal, traced), value, edits: replaceWithValue(literal.file, literal.expression, value) };
}

/** Adds an argument that a block leaves out, or adds a key to a literal map, or takes one away. */
function editParent({ path, remote }: AttributeDiff, block: BlockInstance): Rewrite | undefined {
  const name = path.at(-1);
  if (typeof name !== "string" || (asString(remote) === undefined && remote.kind !== "null")) return undefined;
  const parent = trace(block, path.slice(0, -1));
  if (parent.end.kind === "body") return addArgument(parent.end, name, remote);

  const map = literalOf(parent);
  if (map?.expression.kind !== "object") return undefined;
  const entries = partsOf(evaluate(map)).map(([key, part]) => [String(key), part] as const);
  const wanted =
    remote.kind === "null" ? entries.filter(([key]) => key !== name) : [...entries, [name, remote] as const];
  const edits = replaceWithValue(map.file, map.expression, objectValue(wanted));
  return { origin: originOf(map, parent), value: remote, edits };
}

function addArgument({ sections }: BodyTerm, name: string, value: Value): Rewrite | undefined {
  const section = sections.at(-1);
  const edits =
    section &&
    setArgument(section.file, section.block, name, value.kind === "string" ? quote(value.value) : show(value));
  return section && { origin: { file: section.file, span: section.block, trail: [] }, value, edits };
}

function literalOf({ end, rest }: Trace): ExpressionTerm | undefined {
  return end.kind === "expression" && rest.length === 0 && constantOf(end.expression) ? end : undefined;
}

function originOf({ file, expression }: ExpressionTerm, { trail }: Trace): Origin {
  return { file, span: expression, trail };
}

/** Text hides the items that stay. They are those of the code's items that it doesn't show. */
function withHiddenItems({ remote, planned }: AttributeDiff, written: Value): { remote: Value; planned: Value } {
  if (remote.kind !== "list" || planned.kind !== "list" || written.kind !== "list") return { remote, planned };
  const paired = pairItems(written, planned, () => false);
  const unshown = written.items.filter((_, index) => paired[index] === -1);
  const ids = planned.items.flatMap((item) => (item.kind === "hidden" && item.id !== undefined ? item.id : []));
  const items = new Map(ids.map((id, index) => [id, unshown[index]]));
  const filled = (item: Value): Value =>
    (item.kind === "hidden" && item.id !== undefined && items.get(item.id)) || item;
  return { remote: listValue(remote.items.map(filled)), planned: listValue(planned.items.map(filled)) };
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

function titleOf({ resource, path }: AttributeDiff, block: BlockInstance, { origin, value }: Rewrite): Text {
  const where = isInside(block, origin)
    ? []
    : text` in ${posix.relative(resource.changes.code.folder, origin.file.path)}`;
  const name = resource.shapes.format(path);
  const verb = value.kind === "null" ? text`Unset ${name}` : text`Set ${name} to ${show(value)}`;
  return text`${verb}${where}, as the API has it`;
}
