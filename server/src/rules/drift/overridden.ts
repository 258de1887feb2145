import { sentences, text } from "../../base/text";
import { shown } from "../../detect/places/cleared";
import { partDiffs } from "../../diff/diff";
import { fitsPlan } from "../../diff/provider-filled";
import { guardsSecurity, isTag } from "../../facts/attribute-roles";
import { usualOwner } from "../../facts/other-systems";
import { acceptRemote } from "../../fixes/accept-remote";
import { ignoreChanges } from "../../fixes/ignore-changes";
import { isEmpty } from "../../value/compare";
import { knownAdvice } from "../advice";
import type { Rule } from "../rule";
import { cameBack, cameFromRefresh, isStoredHidden, nameOfDiff, returnsOf } from "./evidence";

export const overridden: Rule = {
  id: "drift/overridden",
  severity: "warning",
  docs: {
    summary: "The API doesn't keep what the code asks for, so no apply converges.",
    why: "The API fills in a default that the code leaves out, or accepts one value and stores another. One plan can't tell that from an edit, so the rule needs evidence: `--after-apply`, a log that shows an apply and then the same diff again, or a known bug.",
    remedy: "Write the value that the API keeps, or ignore changes to the attribute.",
    example: {
      failing: { "main.tf": 'resource "acme_monitor" "disk" {\n  grace_minutes = 10\n}\n' },
      fixed: { "main.tf": 'resource "acme_monitor" "disk" {\n  grace_minutes = 15\n}\n' },
      plan: [{ address: "acme_monitor.disk", remote: { grace_minutes: 15 }, planned: { grace_minutes: 10 } }],
      afterApply: true,
    },
  },

  explain(diff, context) {
    const { resource, path, remote, planned } = diff;
    if (planned.kind === "unknown" || partDiffs(diff).length > 0 || fitsPlan(remote, diff)) return undefined;
    const advice = knownAdvice(overridden.id, diff);
    const isFilledIn = isEmpty(planned) || resource.isWritten(path) === false;
    const isBack = cameBack(diff, context);
    // A known bug says that the API can override this attribute, and not that the author left it alone.
    if (!isBack && !(advice && (isFilledIn || cameFromRefresh(diff) || isStoredHidden(diff)))) return undefined;
    const isAnothers = isTag(path) || usualOwner(resource.type, path, context.settings.ownedAttributes) !== undefined;
    if (isAnothers && cameFromRefresh(diff)) return undefined;

    const preference = guardsSecurity(resource.type, path) ? "optional" : "preferred";
    return {
      evidence: isBack ? returnsOf(diff, context) : [{ kind: "hint", what: text`A known bug fits.` }],
      message: sentences(
        isFilledIn
          ? text`The API fills in ${nameOfDiff(diff)} as ${shown(remote, diff)}, and the code leaves it out.`
          : text`The code asks for ${shown(planned, diff)} in ${nameOfDiff(diff)}, but the API keeps ${shown(remote, diff)}.`,
        isBack
          ? text`No apply will end this diff.`
          : text`No apply will end this diff, unless it is an edit of yours or someone else's.`,
        text`Write the API's value, or ignore it.`,
        advice,
      ),
      fixes: [acceptRemote(diff, preference), ignoreChanges(resource, [path], { preference: "optional" })],
    };
  },
};
