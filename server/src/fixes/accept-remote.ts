import { posix } from "node:path";
import type { Edit } from "../base/edit";
import { quote } from "../base/path";
import { type Text, text } from "../base/text";
import type { AttributeDiff } from "../changes/diff";
import { encodedPartOf } from "../changes/encoded";
import { isMapKey } from "../changes/provider-filled";
import { evaluate } from "../config/evaluate";
import { isInside } from "../config/locate";
import { argumentOf, type Section } from "../config/module";
import type { BlockInstance, BodyTerm, ExpressionTerm } from "../config/term";
import { trace, type Trace } from "../config/trace";
import { setArgument } from "../hcl/edit/body";
import { replaceWithValue } from "../hcl/edit/literal";
import { constantOf } from "../hcl/edit/write";
import { blocksOf } from "../hcl/query";
import { agrees } from "../value/agree";
import { isOpaque, isSame } from "../value/compare";
import { pairItems } from "../value/fit";
import { show } from "../value/show";
import { asString, holds, listValue, objectValue, partsOf, type Value, valueAt } from "../value/value";
import type { BuiltFix, Fix, Safety } from "./fix";
import { type Origin, safetyOfEditing, suitsEveryUser } from "./shared-code";

interface Rewrite {
  readonly origin: Origin;
  readonly value: Value;
  readonly edits: readonly Edit[] | undefined;
}

/** Writes the API's value where the planned one comes from: a literal in the block, a local, a module call or tfvars. */
export function acceptRemote(diff: AttributeDiff, safety: Safety): Fix {
  return { kind: "accept-remote", build: () => build(diff, safety) };
}

function build(whole: AttributeDiff, safety: Safety): BuiltFix | undefined {
  const encoded = encodedPartOf(whole);
  const diff = encoded ?? whole;
  const { resource, path, remote, planned } = diff;
  const { block } = resource;
  const isSecret = [remote, planned].some((side) => holds(side, ({ kind }) => kind === "secret"));
  // In a document, a key that is null and one that is absent are two texts.
  if (!block || isSecret || resource.isRebuilt(path) || (encoded && remote.kind === "null")) return undefined;

  const editsParent = resource.isWritten(path) === false || (remote.kind === "null" && isMapKey(diff));
  const rewrite = editsParent ? editParent(diff, block) : editValue(diff, block, encoded !== undefined);
  const fed = editsParent ? resource.diffAt(path.slice(0, -1)) : diff;
  const steps = path.slice(fed.path.length);
  const suits = (other: AttributeDiff): boolean => isSame(valueAt(other.remote, steps), remote);
  if (!rewrite?.edits || !suitsEveryUser(fed, rewrite.origin, { name: `${steps.join()}=${show(remote)}`, suits }))
    return undefined;

  const { origin, edits } = rewrite;
  const needsLook = isValidated(origin) || losesComments(planned, remote);
  return {
    title: titleOf(diff, block, rewrite),
    safety: needsLook ? "decision" : safetyOfEditing(origin.file, resource, safety),
    edits,
  };
}

function variablesOn({ trail }: Pick<Origin, "trail">): Section[] {
  return trail.flatMap(({ kind, declaration }) => (kind === "variable" ? (declaration?.sections ?? []) : []));
}

/** The conditions aren't run here, so the new value may fail one. */
function isValidated(origin: Origin): boolean {
  return variablesOn(origin).some(({ block }) => blocksOf(block.body, "validation").length > 0);
}

/** An API that parses YAML hands it back without its comments. */
function losesComments(planned: Value, remote: Value): boolean {
  const hasComment = (value: Value): boolean => /^(.*\s)?#.*\n/m.test(asString(value) ?? "");
  return hasComment(planned) && !hasComment(remote);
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

  // A variable would reject a value of another type, or put its default in place of a null.
  const isTyped = variablesOn(traced).some(
    (variable) => argumentOf([variable], "type") ?? argumentOf([variable], "nullable"),
  );
  if (isTyped && remote.kind !== written.kind) return undefined;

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
  const caveat = isValidated(origin) ? text` (if the variable's validation allows it)` : [];
  return text`${verb}${where}, as the API has it${caveat}`;
}
