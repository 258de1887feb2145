import type { PlanInfo, Result } from "../../api/results";
import { DidChangeStatus, type PlanChoice, type RootStatus, type Status, StatusRequest } from "../protocol";
import type { Session } from "../session";
import { throttled } from "../signal";
import { uriOf } from "../uris";
import { realChanges, stalenessOf, summaryOf } from "../wording";

export function provideStatus(session: Session): void {
  const { connection, client, analyser } = session;
  connection.onRequest(
    StatusRequest,
    client.guarded(async () => {
      await analyser.settled();
      return statusOf(session);
    }),
  );

  if (!client.options.hasViews) return;
  analyser.didChange.listen(
    throttled(() => client.background(connection.sendNotification(DidChangeStatus, statusOf(session)))),
  );
}

function statusOf(session: Session): Status {
  return { roots: session.analyser.results.map((result) => rootStatus(result, session)) };
}

function rootStatus({ root, plan, report }: Result, session: Session): RootStatus {
  const choiceOf = (entry: PlanInfo): PlanChoice => {
    const siblings = root.plans.filter((other) => other.file === entry.file).reverse();
    const part = siblings.length > 1 ? ` (plan ${siblings.findIndex(({ id }) => id === entry.id) + 1})` : "";
    const label = session.labelOf(entry.file) + part;
    return { id: entry.id, label, summary: summaryOf(entry), madeAt: entry.madeAt };
  };
  return {
    uri: uriOf(root.id),
    label: session.labelOf(root.id),
    findings: report.findings.filter(({ severity }) => severity !== "info").length,
    plan: plan &&
      report.plan && {
        ...choiceOf(plan),
        status: report.plan.status,
        realChanges: realChanges(report.plan),
        isStale: report.plan.isStale,
        staleness: stalenessOf(report.plan),
      },
    choices: root.plans.map(choiceOf),
  };
}
