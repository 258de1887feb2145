// A policy that an `aws_iam_policy_document` gives is written in that data source, field by field.
import type { Path } from "../base/path";
import { evaluate, textIn, valueIn } from "../eval/evaluate";
import { type BlockInstance, keywordOf, typeOf } from "../modules/instances";
import { agrees } from "../value/agree";
import { isEmpty } from "../value/compare";
import { decodeJson } from "../value/json";
import { asString, listValue, partOf, partsOf, stringValue, type Value, valueAt } from "../value/value";
import type { AttributeDiff } from "./diff";
import { isComparedAsJson } from "./facts";

export interface PolicyField {
  /** The field in the policy, with its values as the data source takes them. */
  readonly diff: AttributeDiff;
  readonly source: BlockInstance;
  /** Of the argument in the data source. */
  readonly path: Path;
}

const TEXTS = new Map(Object.entries({ Sid: "sid", Effect: "effect" }));
const SETS = new Map(
  Object.entries({ Action: "actions", NotAction: "not_actions", Resource: "resources", NotResource: "not_resources" }),
);
const PRINCIPALS = new Map(Object.entries({ Principal: "principals", NotPrincipal: "not_principals" }));

/** Undefined unless the two policies differ in one field, which both have. */
export function changedPolicyField(diff: AttributeDiff): PolicyField | undefined {
  const [remote, planned] = [decodeJson(diff.remote), decodeJson(diff.planned)];
  const source = remote && planned && isComparedAsJson(diff.resource, diff.path) ? documentBehind(diff) : undefined;
  const [field, other] = remote && planned && source ? differingFields(remote, planned, []) : [];
  if (!remote || !planned || !source || !field || other) return undefined;
  const path = argumentFor(source, field, partsOf(partOf(planned, "Statement")).length);
  const [now, wanted] = [valueAt(planned, field), valueAt(remote, field)];
  if (!path || isEmpty(now) || isEmpty(wanted)) return undefined;
  const taken = TEXTS.has(String(field[2])) ? (value: Value): Value => value : asSet;
  const values = { stored: taken(now), planned: taken(now), remote: taken(wanted) };
  return { diff: { resource: diff.resource, path: [...diff.path, ...field], ...values }, source, path };
}

function documentBehind({ resource, path }: AttributeDiff): BlockInstance | undefined {
  const origin = resource.block && !resource.isRebuilt(path) ? evaluate(resource.block, path).origin : undefined;
  if (origin?.kind !== "input" || !origin.block || !/^(minified_)?json$/.test(origin.path.join())) return undefined;
  const { block } = origin;
  const isDocument = keywordOf(block) === "data" && typeOf(block) === "aws_iam_policy_document";
  return isDocument ? block : undefined;
}

function differingFields(one: Value, other: Value, path: Path): Path[] {
  const isNested = (value: Value): boolean =>
    value.kind === "object" || partsOf(value).some(([, item]) => item.kind === "object");
  if (!isNested(one) && !isNested(other)) return agrees(asSet(one), asSet(other), "any order") ? [] : [path];
  if (one.kind !== other.kind) return [path];
  const steps = new Set([...partsOf(one), ...partsOf(other)].map(([step]) => step));
  return [...steps].flatMap((step) => differingFields(partOf(one, step), partOf(other, step), [...path, step]));
}

/** A policy has one value where a set has only one. */
function asSet(value: Value): Value {
  const items = value.kind === "list" ? value.items : value.kind === "null" ? [] : [value];
  return listValue(items.map((item) => (item.kind === "string" ? item : stringValue(asString(item) ?? ""))));
}

/** The statements of `source_policy_documents` come first. One of `override_policy_documents` may stand anywhere. */
function argumentFor(source: BlockInstance, [top, position, name, ...keys]: Path, count: number): Path | undefined {
  if (top !== "Statement" || typeof position !== "number" || typeof name !== "string") return undefined;
  const overrides = evaluate(source, ["override_policy_documents"]);
  if (overrides.origin.kind !== "absent" && !isEmpty(valueIn(source, ["override_policy_documents"]))) return undefined;
  const own = partsOf(valueIn(source, ["statement"])).length;
  const index = position - (count - own);
  if (index < 0 || index >= own) return undefined;
  const statement = ["statement", index];
  const plain = TEXTS.get(name) ?? SETS.get(name);
  if (plain) return keys.length === 0 ? [...statement, plain] : undefined;
  const principals = PRINCIPALS.get(name);
  if (principals) return inOnlyBlock(source, [...statement, principals], ["type"], keys, "identifiers");
  if (name !== "Condition") return undefined;
  return inOnlyBlock(source, [...statement, "condition"], ["test", "variable"], keys, "values");
}

/** The policy's keys are the values of the block's `labels`. Blocks that share them are merged, so those don't count. */
function inOnlyBlock(
  source: BlockInstance,
  blocks: Path,
  labels: string[],
  keys: Path,
  name: string,
): Path | undefined {
  const [only, other] = partsOf(valueIn(source, blocks)).filter(([index]) =>
    labels.every((label, depth) => textIn(source, [...blocks, index, label]) === keys[depth]),
  );
  return only && !other && keys.length === labels.length ? [...blocks, only[0], name] : undefined;
}
