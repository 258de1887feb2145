// How the client names a finding, in a way that outlasts edits.
import type { Result } from "../api/results";
import { identityOf, type ReportedFinding } from "../report/report";
import type { FindingTarget } from "./protocol";
import type { Session } from "./session";
import type { Instance } from "./squiggles";
import { pathOf, uriOf } from "./uris";

export function targetOf(finding: ReportedFinding, { root }: Result): FindingTarget {
  return { root: uriOf(root.id), key: identityOf(finding) };
}

export async function findingAt({ root, key }: FindingTarget, { analyser }: Session): Promise<Instance | undefined> {
  const result = await analyser.current(pathOf(root) ?? "");
  const finding = result?.report.findings.find((one) => identityOf(one) === key);
  return result && finding && { finding, result };
}
