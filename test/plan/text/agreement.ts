// Judges what was read from a plan's text against the JSON of the same plan.
import { formatAddress } from "../../../server/src/base/address";
import type { Change, Plan } from "../../../server/src/plan/model";
import { compare, differingPaths, isEmpty, stepsOfEither } from "../../../server/src/value/compare";
import { reveal } from "../../../server/src/value/secret";
import { holds, partOf, type Value, valueAt } from "../../../server/src/value/value";

export function outline({ counts, changes, outputs }: Plan) {
  const described = changes.map((change) => ({
    address: formatAddress(change.address),
    action: change.action,
    createsFirst: change.createsFirst,
    reason: change.action === "forget" ? undefined : change.reason,
    movedFrom: change.movedFrom && formatAddress(change.movedFrom),
    importing: change.importing,
    deposed: change.deposed,
  }));
  return {
    counts,
    changes: described.sort((a, b) => (a.address < b.address ? -1 : 1)),
    outputs: outputs.map(({ name }) => name).sort(),
  };
}

/** Each value that the text gets wrong, and each real change that it shows as none. */
export function disagreements(text: Plan, json: Plan): string[] {
  const truth = new Map(json.changes.map((change) => [formatAddress(change.address), change]));
  return text.changes.flatMap((change) => {
    const address = formatAddress(change.address);
    const real = truth.get(address);
    return real ? faults(change, real).map((fault) => `${address}: ${fault}`) : [`${address}: not in the plan`];
  });
}

function faults(shown: Change, real: Change): string[] {
  const sides = (["stored", "remote", "planned"] as const).flatMap((side) =>
    stepsOfEither(shown[side], shown[side])
      .filter((name) => !fits(partOf(shown[side], name), partOf(real[side], name)))
      .map((name) => `${side} ${name} is wrong`),
  );
  const differs = (change: Change, name: string | number) => {
    const [remote, planned] = [partOf(change.remote, name), partOf(change.planned, name)];
    // Terraform draws null and an empty value alike.
    return differingPaths(remote, planned).some(
      (path) => !isEmpty(valueAt(remote, path)) || !isEmpty(valueAt(planned, path)),
    );
  };
  const missed = stepsOfEither(real.remote, real.planned)
    .filter((name) => real.action === "update" && !shown.elided && differs(real, name) && !differs(shown, name))
    .map((name) => `the change of ${name} is lost`);
  return [...sides, ...missed];
}

function fits(shown: Value, wrapped: Value): boolean {
  const real = reveal(wrapped);
  if (shown.kind === "hidden") return true;
  if (shown.kind === "secret") return holds(wrapped, ({ kind }) => kind === "secret") || real.kind === "unknown";
  if (shown.kind === "string" && real.kind === "string") return fitsString(shown.value, real.value);
  if (shown.kind === "object" && (real.kind === "object" || real.kind === "null")) {
    return [...shown.entries].every(([key, item]) => fits(item, partOf(real, key)));
  }
  // A single block is drawn like a list of one, and a set in an order of its own.
  if (shown.kind === "list" && real.kind === "object") return shown.items.every((item) => fits(item, real));
  if (shown.kind === "list" && real.kind === "list") {
    return shown.items.every(
      (item) => item.kind === "hidden" || real.items.some((_, index) => fits(item, partOf(wrapped, index))),
    );
  }
  return (
    compare(shown, real) === "same" ||
    (shown.kind === real.kind && shown.kind === "unknown") ||
    (isEmpty(shown) && isEmpty(real))
  );
}

function fitsString(shown: string, real: string): boolean {
  if (shown === real || (`${shown}${real}`.includes("\n") && shown.trim() === real.trim())) return true;
  try {
    return /^[[{]/.test(shown) && fitsJson(JSON.parse(shown), JSON.parse(real));
  } catch {
    return false;
  }
}

function fitsJson(shown: unknown, real: unknown): boolean {
  if (typeof shown === "string" && shown.startsWith("(not shown #")) return true;
  if (typeof shown === "string" && typeof real === "string") return fitsString(shown, real);
  if (typeof shown !== "object" || typeof real !== "object" || !shown || !real) return shown === real;
  const isAbridged = "(unchanged)" in shown;
  if (!isAbridged && Object.keys(shown).length !== Object.keys(real).length) return false;
  return Object.entries(shown).every(([key, item]) => fitsJson(item, Reflect.get(real, key)));
}
