import { prose, sentences, text } from "../../base/text";
import { isProtected, shown } from "../../detect/places/cleared";
import type { AttributeDiff } from "../../diff/diff";
import { EMPTINESS, type Equivalence, equivalenceOf } from "../../diff/equivalence";
import { isMapKey, realLeaves } from "../../diff/provider-filled";
import { acceptRemote } from "../../fixes/accept-remote";
import { ignoreChanges } from "../../fixes/ignore-changes";
import { isEmpty, isSame } from "../../value/compare";
import { knownAdvice } from "../advice";
import type { Rule } from "../rule";
import { cameBack, cameFromRefresh, nameOfDiff, verdictOn } from "./evidence";

const SHORT = 40;

export const equivalent: Rule = {
  id: "drift/equivalent",
  severity: "warning",
  isNoise: true,
  docs: {
    summary: "The API returns the same value in another spelling.",
    why: "An API that parses a value hands it back in its own form, and a provider that compares the text sees a change. The forms that count are JSON and YAML layout, policy shapes, case, a final dot or newline, durations and units, numbers, times, IP addresses, base64, and null for empty. Case never counts in a password, a path or a tag, and nothing counts where the API is known to store text byte for byte. A person can make the same edit on purpose, so the finding is certain only when the diff came back after an apply, or when the refresh made it and a sourced fact says that the API takes both spellings as one value.",
    remedy: "Write the value as the API spells it. Where the code builds the value, ignore changes to the attribute.",
    example: {
      failing: { "main.tf": 'resource "acme_check" "billing" {\n  interval = "60m"\n}\n' },
      fixed: { "main.tf": 'resource "acme_check" "billing" {\n  interval = "1h0m0s"\n}\n' },
      plan: [
        {
          address: "acme_check.billing",
          stored: { interval: "60m" },
          remote: { interval: "1h0m0s" },
          planned: { interval: "60m" },
        },
      ],
    },
  },

  explain(diff, context) {
    const { resource, path, remote, planned } = diff;
    const advice = knownAdvice(equivalent.id, diff);
    const wasApplied = cameBack(diff, context) || cameFromRefresh(diff);
    const equivalence =
      isEmpty(remote) && isEmpty(planned)
        ? emptiness(diff, wasApplied)
        : equivalenceOf(diff, wasApplied || advice !== undefined);
    if (!equivalence) return undefined;

    const [shownRemote, shownPlanned] = [shown(remote, diff), shown(planned, diff)];
    const isShort =
      [shownRemote, shownPlanned].every(([value]) => value && value.text.length <= SHORT) &&
      remote.kind !== "secret" &&
      !isProtected(remote, diff) &&
      !resource.isRebuilt(path);
    const { evidence, unless } = verdictOn(equivalent.id, diff, context, "respelled it", equivalence);
    return {
      evidence,
      message: sentences(
        isShort
          ? text`The API returns ${nameOfDiff(diff)} as ${shownRemote}, and the code says ${shownPlanned}.`
          : text`The API returns ${nameOfDiff(diff)} in its own spelling.`,
        text`They differ only in ${prose(equivalence.difference)}, but the provider compares the text, so this diff comes back after each apply${unless}.`,
        resource.forcesReplacement(path) && text`Each time, it replaces the object.`,
        text`Write it as the API does, or ignore it.`,
        advice,
      ),
      fixes: [acceptRemote(diff, "preferred"), ignoreChanges(resource, [path], { preference: "optional" })],
    };
  },
};

/** Beside a real change, the older SDK lists null against empty in its JSON, though no plan shows it as a diff. */
function emptiness(diff: AttributeDiff, wasApplied: boolean): Equivalence | undefined {
  const { resource, path, stored, planned } = diff;
  const makesTheDiff =
    resource.forcesReplacement(path) || (resource.change.action === "update" && realLeaves(resource).length === 0);
  const cameFromState = wasApplied || isSame(stored, planned);
  return !isMapKey(diff) && (makesTheDiff || (cameFromState && resource.isWritten(path))) ? EMPTINESS : undefined;
}
