// How the views put a plan into words, so that they all agree.
import { posix } from "node:path";
import type { PlanTotals } from "../api/results";
import { originToShow, type Witness } from "../api/review/witness";
import { codeBlock, codeSpan, markdown, paragraphs } from "../base/markdown";
import type { Cause } from "../base/rule-id";
import { counted, listOf, plainText, sentences, text, type Words } from "../base/text";
import type { AttributeReport, ChangeReport, Details, PlanReport, ReportedValues } from "../report/report";

const CAUSES: Partial<Record<Cause, string>> = {
  intended: "changed in the code",
  computed: "set by the provider",
};

export function count(number: number, noun: Words): string {
  return plainText(counted(number, noun));
}

export function summaryOf({
  counts: { add, change, destroy },
  changes,
  outputs,
  refreshed,
  status,
}: PlanTotals): string {
  if (refreshed > 0) return `${refreshed} changed outside Terraform`;
  if (add + change + destroy + changes > 0) return `+${add} ~${change} -${destroy}`;
  if (status !== "complete") return status === "errored" ? "Failed" : "Incomplete";
  return outputs > 0 ? "Only outputs change" : "No changes";
}

/** Reading a data source changes nothing. */
export function realChanges({ changes }: PlanReport): number {
  return changes.filter(({ isNoise, action }) => !isNoise && action !== "read").length;
}

export function actionOf({ action, movedFrom, importing, deposed, attributes }: ChangeReport): string {
  const words = [importing && "import", movedFrom && "move", action !== "no-op" && action]
    .filter(Boolean)
    .join(" and ");
  if (words === "") return attributes.length > 0 ? "changed outside Terraform" : "no change";
  return deposed === undefined ? words : `${words} (deposed)`;
}

export function nameOfCause(cause: Cause): string {
  return CAUSES[cause] ?? cause;
}

export function causeOf({ cause, confidence, isFixedInCode }: AttributeReport): string {
  if (isFixedInCode) return "fixed in code; plan again";
  return confidence === "likely" && cause.includes("/") ? `likely ${cause}` : nameOfCause(cause);
}

/** The two values that the plan compares. Where a refresh alone differs, those before and after it. */
export function sidesOf(change: ChangeReport, { stored, remote, planned }: ReportedValues): [string, string] {
  return change.action === "no-op" ? [stored, remote] : [remote, planned];
}

/** Markdown: the three values, the cause and the evidence. */
export function describeAttribute(
  attribute: AttributeReport,
  details: Details,
  witness: Witness,
  withReason: boolean,
): string {
  const { stored, remote, planned } = details.valuesOf(attribute, "line");
  const origin = originToShow(attribute, details);
  return paragraphs(
    `${codeSpan(attribute.path)}: **${causeOf(attribute)}**${attribute.forcesReplacement ? ", forces replacement" : ""}`,
    codeBlock(`state  = ${stored}\nremote = ${remote}\ncode   = ${planned}`, "hcl"),
    origin &&
      `The code's value is written at ${codeSpan(`${posix.basename(origin.file)}:${origin.range.start.line + 1}`)}.`,
    markdown(sentences(...witness.onAttribute(attribute, withReason))),
  );
}

/** Why a plan is stale, and for which resources. */
export function stalenessOf({ stale }: PlanReport): string | undefined {
  if (!stale) return undefined;
  const affected = stale.addresses.length > 0 && text`Affected: ${listOf(stale.addresses)}.`;
  return plainText(sentences(text`Stale, because ${stale.why}.`, affected));
}
