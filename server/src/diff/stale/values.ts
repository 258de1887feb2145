// Compares planned values with those that the code gives, where no `configuration` records them: in locals, in
// what is built from variables, and in all of a text plan.
import { parseAddress } from "../../base/address";
import { identifier } from "../../base/names";
import type { Path } from "../../base/path";
import { text } from "../../base/text";
import { evaluate, valueIn } from "../../eval/evaluate";
import { trailOf } from "../../eval/origin";
import { namesIn } from "../../modules/bodies";
import { type BlockInstance, nameOf } from "../../modules/instances";
import { ignoredChanges } from "../../modules/lifecycle";
import { mentions } from "../../modules/module";
import type { Values } from "../../plan/model";
import { agrees } from "../../value/agree";
import { isSame } from "../../value/compare";
import { asString, partOf, partsOf, type Value, valueAt } from "../../value/value";
import type { Comparison, Differences } from "./comparison";

/** With a `configuration`, only what these give is still open. */
const UNRECORDED = /\b(?:local|each|var|count)\./;
/** Terraform's own resource has no provider to normalise a value, or to suppress a diff. */
const VERBATIM = "terraform_data.";

export function* valueDifferences(comparison: Comparison): Differences {
  const { plan, code } = comparison;
  const isOpen = (block: BlockInstance | undefined): block is BlockInstance =>
    !!block && comparison.isKnown(block.module) && (!plan.configuration || mentions(block.declaration, UNRECORDED));
  for (const { block, change } of comparison.changes.all) {
    const isPlanned = ["create", "update", "replace"].includes(change.action);
    if (isPlanned && isOpen(block)) yield* blockDifferences(block, change, comparison);
    yield undefined;
  }
  const isEdited = comparison.isAnyEdited();
  for (const written of (plan.unchanged ?? []).filter((address) => isEdited || address.includes(VERBATIM))) {
    const address = parseAddress(written);
    const block = address?.mode === "managed" ? code.find(address) : undefined;
    const values = isOpen(block) ? plan.valuesOfUnchanged?.(written) : undefined;
    if (block && values) yield* blockDifferences(block, { remote: values, planned: values }, comparison);
    yield undefined;
  }
}

function* blockDifferences(
  block: BlockInstance,
  { remote, planned }: Pick<Values, "remote" | "planned">,
  comparison: Comparison,
): Differences {
  const own = comparison.isolation.withInputs(block);
  const isVerbatim = block.declaration.name.startsWith(VERBATIM);
  const ignored = ignoredChanges(block.declaration).map(({ path }) => path[0]);
  for (const name of ignored.includes(undefined) ? [] : namesIn(block)) {
    if (ignored.includes(name)) continue;
    for (const path of leafPaths(partOf(planned, name), [name])) {
      const [written, shown, stored] = [valueIn(own, path), valueAt(planned, path), valueAt(remote, path)];
      if (!differs(written, shown, isVerbatim, comparison.plan.form === "json")) continue;
      // A provider may keep the remote value, whatever the code says. It makes up no third one.
      const isSure = isVerbatim || (!isSame(shown, stored) && stored.kind !== "hidden");
      if (!isSure && !trailOf(evaluate(own, path)).some(({ file }) => comparison.isEdited(file.path))) continue;
      const why = text`the code's ${identifier(name)} of ${nameOf(block)} is not the one that was planned`;
      const isOnlyFixed =
        agrees(written, stored) ||
        comparison.adoptions.hasAttribute(block.declaration, name) ||
        comparison.isRekeyed(block.module);
      yield { why, isOnlyFixed };
    }
  }
}

/** It stops at a list, which may be a set, whose order isn't the code's. */
function leafPaths(value: Value, path: Path): Path[] {
  if (isScalar(value) || (value.kind === "list" && value.items.length > 0 && value.items.every(isScalar)))
    return [path];
  return (value.kind === "list" ? [] : partsOf(value)).flatMap(([step, part]) => leafPaths(part, [...path, step]));
}

function isScalar(value: Value): boolean {
  return asString(value) !== undefined;
}

/** Text shows only some of a list's elements. */
function differs(written: Value, shown: Value, isVerbatim: boolean, hasWholeLists: boolean): boolean {
  if (written.kind !== "list" || shown.kind !== "list") return isOther(written, shown, isVerbatim);
  return hasWholeLists && written.items.some((item) => shown.items.every((old) => isOther(item, old, isVerbatim)));
}

/** Providers store a value in another case, unit or layout, as a hash or as an id. Only unrelated words count. */
function isOther(written: Value, shown: Value, isVerbatim: boolean): boolean {
  const [now = "", was = ""] = [written, shown].map((value) => asString(value)?.normalize().toLowerCase());
  if (now === was || !isWord(now) || !isWord(was)) return false;
  if (Number(now) === Number(was)) return false;
  if (isVerbatim) return true;
  const [one, other] = [now, was].map((word) => word.replace(/[^a-z\d]/g, "")) as [string, string];
  if (now.replace(/\d+/g, "0") === was.replace(/\d+/g, "0"))
    return now.replace(/\b0+\B/g, "") !== was.replace(/\b0+\B/g, "");
  return [now, was].every((word) => /^[a-z][^/:]*$/.test(word)) && !one.includes(other) && !other.includes(one);
}

function isWord(value: string): boolean {
  return /^[\w./: -]+$/.test(value) && !/[a-z\d]{24}/.test(value);
}
