import { listOf, text } from "../base/text";
import type { AttributeDiff } from "../diff/diff";
import type { Hop } from "../eval/origin";
import { isSame } from "../value/compare";
import type { BuiltFix, Withheld } from "./fix";
import type { Approval } from "./trial/verdict";

/** Completes a fix that writes the API's value, or its order, into the code. `trail` is the way to the edit. */
export function remoteValueFix(
  { resource, path, stored, remote }: AttributeDiff,
  fix: BuiltFix,
  verdict: Approval | Withheld,
  trail: readonly Hop[],
): BuiltFix | Withheld {
  if ("withheld" in verdict) return verdict;
  const { checkedBy, showing } = verdict;
  const title = showing.length > 0 ? text`${fix.title}; ${listOf(showing)} will have it too` : fix.title;
  const causes = resource.explanationsAt(path);
  const isNoise = causes.length > 0 && causes.every((cause) => cause.isNoise);
  const variable = trail.findLast(({ kind }) => kind === "variable")?.declaration;
  const isRootVariable = variable !== undefined && resource.changes.code.root.module.find(variable.name) === variable;
  const caution =
    checkedBy !== undefined && text`A condition of ${checkedBy} reads the value, so check that the new one passes.`;
  return {
    ...fix,
    title: checkedBy === undefined ? title : text`${title} (if the conditions of ${checkedBy} allow it)`,
    preference: caution || fix.caution ? "optional" : fix.preference,
    caution: caution || fix.caution,
    needs: "plan",
    elsewhere: verdict.spillover() ?? "no change",
    // What the state holds too came from an apply, and not from outside.
    adopts: !isNoise && !isSame(stored, remote),
    variable: isRootVariable ? variable.name : undefined,
  };
}
