// A value can also be changed by making the code choose another: set the key that it lacks, or flip its condition.
import { posix } from "node:path";
import { isDefined } from "../../base/collections";
import type { Path } from "../../base/path";
import { at, isAbsent } from "../../eval/evaluate";
import { type Evaluated, sizeOf } from "../../eval/evaluated";
import { stagesOf, trailOf } from "../../eval/origin";
import { toValue } from "../../eval/plain";
import type { Scope } from "../../eval/scope";
import { isCodeFile } from "../../modules/files";
import { isDocument } from "../../syntax/documents/document";
import { agrees } from "../../value/agree";
import { boolValue, listValue, objectValue, partOf, type Value } from "../../value/value";
import type { Goal } from "./rewrites";

/** To change one part of a default, all of it must be written out. Nobody does that with a whole table. */
const LARGEST_COPY = 40;

/** By whether a person would do that before editing the value's own literal. */
export function alternativesTo(goal: Goal): { before: Goal[]; after: Goal[] } {
  const { value, wanted } = goal;
  const before: Goal[] = [];
  const after: Goal[] = [];
  for (const { node, below } of stagesOf(value) ?? []) {
    if (node.kind !== "choice" || !below.every(isDefined)) continue;
    const { by: [condition] = [], skipped, others } = node.choice;
    if (condition?.data.kind === "bool" && others?.().some((other) => agrees(toValue(at(other, below)), wanted)))
      before.push({ value: condition, wanted: boolValue(!condition.data.value) });
    if (below.length > 0 && sizeOf(node.taken) > LARGEST_COPY) continue;
    for (const missing of (skipped?.() ?? []).filter(({ origin }) => origin.kind !== "result")) {
      const instead = { value: missing, wanted: withPart(toValue(node.taken), below, wanted) };
      (isDefaultFor(missing, node.taken, value) ? before : after).push(instead);
    }
  }
  return { before, after };
}

/** What stands in for a missing key, or for an input of its module, is there for everyone else too. */
function isDefaultFor(missing: Evaluated, taken: Evaluated, { origin }: Evaluated): boolean {
  const isKey = isAbsent(missing) || trailOf(missing).at(-1)?.kind === "member";
  if (isKey && taken.origin.kind === "literal" && !taken.route) return true;
  if (isKey && isInDocument(missing) && !isInDocument(taken)) return true;
  const module = origin.kind === "literal" ? origin.scope.module : undefined;
  if (origin.kind === "literal" && isInputOfUnit(origin.scope, missing)) return true;
  const isOfCall = missing.origin.kind === "absent" && missing.origin.from.origin.kind === "body";
  return isOfCall || (module?.call !== undefined && trailOf(missing).some(({ kind }) => kind === "variable"));
}

/** A Terragrunt unit is its root module's caller. */
function isInputOfUnit({ file, module }: Scope, missing: Evaluated): boolean {
  if (!module.config.files.unit || !isCodeFile(posix.basename(file.path))) return false;
  return trailOf(missing).some((hop) => hop.kind === "variable" || !isCodeFile(posix.basename(hop.file.path)));
}

function isInDocument(value: Evaluated): boolean {
  return trailOf(value).some(({ file }) => isDocument(file));
}

export function withPart(whole: Value, [step, ...rest]: Path, part: Value): Value {
  if (step === undefined) return part;
  const inner = withPart(partOf(whole, step), rest, part);
  if (whole.kind === "list") return listValue(whole.items.map((item, index) => (index === step ? inner : item)));
  return whole.kind === "hidden"
    ? whole
    : objectValue([...(whole.kind === "object" ? whole.entries : []), [String(step), inner]]);
}
