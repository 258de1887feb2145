// The findings that a team has accepted for now, so that only new ones fail the check.
import { posix } from "node:path";
import { RULES } from "../api/rules";
import { groupBy } from "../base/collections";
import { decode } from "../base/decode";
import { disk } from "../host/disk";
import type { Report, Reported } from "../report/report";
import { BadInput } from "./exit";
import { identify, type Identity, keyOf, rootFrom } from "./identity";
import { shownPath } from "./paths";
import { writeFiles } from "./write-files";

interface Entry extends Identity {
  /** The plan that it was written from, so that another environment's plan doesn't replace it. */
  readonly plan?: string;
}

/** These are about the code alone, so their entries belong to no one plan. */
const NEEDS_NO_PLAN = new Set<string>(["secret/hardcoded"]);

/**
 * Replaces the entries that these reports could have found again, and keeps the rest. One finding a line, in a fixed
 * order, so that a change to the file is easy to review.
 */
export function writeBaseline(file: string, all: readonly Reported[]): void {
  const reports = all.map(({ report }) => report);
  const base = posix.dirname(file);
  const old = disk.read(file);
  const byRoot = groupBy(reports, ({ root }) => rootFrom(base, root));
  const isKept = (entry: Entry): boolean =>
    byRoot.get(entry.root)?.every((report) => !replaces(report, entry)) ??
    disk.stat(posix.resolve(base, entry.root)) !== undefined;
  // Reading it also keeps a slip of the hand from overwriting a plan or code.
  const kept = old?.length ? readBaseline(file).filter(isKept) : [];
  const lines = union([kept, ...reports.map((report) => entriesOf(report, base))], orderOf)
    .sort((one, other) => (orderOf(one) < orderOf(other) ? -1 : 1))
    .map((entry) => `\n    ${JSON.stringify(entry)}`);
  const text = `{\n  "version": 1,\n  "findings": [${lines.join(",")}\n  ]\n}\n`;
  writeFiles(new Map([[file, text]]), () => old && decode(old));
}

/** Each entry excuses one finding, so a second secret beside an accepted one is still new. */
export function withoutBaseline(file: string, all: readonly Reported[]): Reported[] {
  // A plan's file may have another name in each run, so an entry holds for every plan of its root.
  const byPlan = groupBy(readBaseline(file), ({ plan }) => plan);
  const accepted = groupBy(union([...byPlan.values()], keyOf), keyOf);
  return all.map(({ report, details }) => {
    const seen = new Map<string, number>();
    const findings = report.findings.filter((finding) => {
      const key = keyOf(identify(finding, report.root, posix.dirname(file)));
      const count = (seen.get(key) ?? 0) + 1;
      seen.set(key, count);
      return count > (accepted.get(key)?.length ?? 0);
    });
    return { report: { ...report, findings }, details };
  });
}

function entriesOf(report: Report, base: string): Entry[] {
  const plan = planNameOf(report);
  return report.findings.map((finding) => ({
    ...identify(finding, report.root, base),
    plan: NEEDS_NO_PLAN.has(finding.rule) ? undefined : plan,
  }));
}

/** The same for a plan's JSON and its text. */
function planNameOf({ root, plan }: Report): string | undefined {
  if (!plan) return undefined;
  return (posix.isAbsolute(plan.file) ? posix.relative(root, plan.file) : plan.file).replace(/\.(json|txt|log)$/, "");
}

/** Whether the report would have this entry's finding, if that were still there. */
function replaces(report: Report, { rule, plan }: Entry): boolean {
  const isWhole = report.plan?.status === "complete";
  if (plan !== undefined) return isWhole && plan === planNameOf(report);
  // It was written with no plan, or by a version that didn't name the plan.
  return isWhole || RULES.some((one) => one.id === rule && one.checksCode);
}

/** Each entry as often as the list that has it most often. */
function union(lists: readonly (readonly Entry[])[], key: (entry: Entry) => string): Entry[] {
  const most = new Map<string, Entry[]>();
  for (const [name, entries] of lists.flatMap((list) => [...groupBy(list, key)])) {
    if (entries.length > (most.get(name)?.length ?? 0)) most.set(name, entries);
  }
  return [...most.values()].flat();
}

function orderOf(entry: Entry): string {
  return keyOf(entry) + (entry.plan ?? "");
}

function readBaseline(file: string): Entry[] {
  const refuse = (cause: string): BadInput => new BadInput(`${shownPath(file)}: ${cause}`);
  const bytes = disk.read(file);
  if (!bytes) throw refuse("There is no readable baseline here. `--write-baseline` makes one.");
  let parsed: { version?: unknown; findings?: unknown } | null;
  try {
    parsed = JSON.parse(decode(bytes)) as typeof parsed;
  } catch {
    throw refuse("This is not valid JSON, so it is no baseline.");
  }
  const findings: unknown = parsed?.version === 1 && parsed.findings;
  if (Array.isArray(findings) && findings.every(isIdentity)) return findings;
  throw refuse("This is no baseline that this version of driftlens can read.");
}

function isIdentity(entry: unknown): entry is Identity {
  return ["rule", "root", "at"].every((key) => typeof (entry as Record<string, unknown> | null)?.[key] === "string");
}
