// Which fixes `--rule`, `--address` and `--kind` ask for.
import type { ReportedFinding } from "../analysis/report";
import { withoutKeys } from "../base/address";
import type { FixKind } from "../fixes/fix";
import { RULES } from "../rules";
import { automaticFix, type FixChoice } from "../workspace/fix-all";
import { oneOf } from "./arguments";

export const FIX_KINDS: readonly FixKind[] = [
  "ignore-changes",
  "accept-remote",
  "reorder",
  "moved",
  "create-before-destroy",
  "prevent-destroy",
  "mark-sensitive",
  "extract-variable",
  "write-only",
  "gitignore",
];

interface Flags {
  readonly rule?: readonly string[];
  readonly address?: readonly string[];
  readonly kind?: readonly string[];
}

export interface Selection {
  readonly includes: (finding: ReportedFinding) => boolean;
  readonly choose: FixChoice;
}

/** A flag lifts the need for certainty. Only `--kind` reaches a fix that isn't the preferred one. */
export function selectionOf({ rule = [], address = [], kind = [] }: Flags): Selection {
  const ids = RULES.map(({ id }) => id);
  const rules = rule.map((given) => oneOf("--rule", given, ids));
  const kinds = kind.map((given) => oneOf("--kind", given, FIX_KINDS));
  const includes = (finding: ReportedFinding): boolean =>
    (rules.length === 0 || rules.includes(finding.rule)) &&
    (address.length === 0 || address.some((given) => isAt(finding.address, given)));
  if (rules.length + address.length + kinds.length === 0) return { includes, choose: automaticFix };
  const choose: FixChoice = (finding) =>
    includes(finding)
      ? finding.fixes().find((fix) => (kinds.length > 0 ? kinds.includes(fix.kind) : fix.isPreferred))
      : undefined;
  return { includes, choose };
}

/** A block stands for its instances, and a module for all that is in it. */
export function isAt(address: string | undefined, given: string): boolean {
  if (address === undefined) return false;
  return [address, withoutKeys(address)].some(
    (form) =>
      form === given || form.startsWith(`${given}[`) || (given.startsWith("module.") && form.startsWith(`${given}.`)),
  );
}
