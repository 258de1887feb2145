// The findings that a team has accepted for now, so that only new ones fail the check.
import { posix } from "node:path";
import type { Report } from "../analysis/report";
import { groupBy } from "../base/collections";
import { decode } from "../base/decode";
import { disk } from "../host/disk";
import { BadInput } from "./exit";
import { identify, type Identity, keyOf } from "./identity";
import { shownPath } from "./paths";
import { writeFiles } from "./write-files";

/** One finding a line, in a fixed order, so that a change to the file is easy to review. */
export function writeBaseline(file: string, reports: readonly Report[]): void {
  const lines = reports
    .flatMap(({ root, findings }) => findings.map((finding) => identify(finding, root, posix.dirname(file))))
    .sort((one, other) => (keyOf(one) < keyOf(other) ? -1 : 1))
    .map((identity) => `\n    ${JSON.stringify(identity)}`);
  const old = disk.read(file);
  // A slip of the hand must not overwrite a plan or code.
  if (old?.length) readBaseline(file);
  const text = `{\n  "version": 1,\n  "findings": [${lines.join(",")}\n  ]\n}\n`;
  writeFiles(new Map([[file, text]]), () => old && decode(old));
}

/** Each entry excuses one finding, so a second secret beside an accepted one is still new. */
export function withoutBaseline(file: string, reports: readonly Report[]): Report[] {
  const accepted = groupBy(readBaseline(file), keyOf);
  return reports.map((report) => ({
    ...report,
    findings: report.findings.filter(
      (finding) => accepted.get(keyOf(identify(finding, report.root, posix.dirname(file))))?.pop() === undefined,
    ),
  }));
}

function readBaseline(file: string): Identity[] {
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
