import { Witness } from "../../api/review/witness";
import { codeSpan, markdown, paragraphs } from "../../base/markdown";
import { sentences } from "../../base/text";
import type { AttributeReport, ChangeReport, ReportedFinding } from "../../report/report";
import { diffOf } from "../diffs";
import { fixesOf } from "../edits";
import { targetOf } from "../finding-targets";
import type { TreeNode } from "../protocol";
import { indexOf, reasonsOf } from "../report-index";
import { actionOf, causeOf, count, describeAttribute, sidesOf } from "../wording";
import type { Branch, View } from "./branch";

const MOST_IN_TOOLTIP = 3;

/** A replacement has the provider fill in dozens of attributes, which would bury the one that forces it. */
const MOST_COMPUTED = 2;

/** A change, and those that happen only because of it. */
export interface Folded {
  readonly change: ChangeReport;
  readonly followers: readonly ChangeReport[];
  /** The edit that it stands under is proved for others, and not for it. */
  readonly isLikely?: boolean;
}

export function resourceBranch({ change, followers, isLikely }: Folded, view: View, isInModule = false): Branch {
  return {
    key: change.address + (change.deposed ?? ""),
    describe() {
      const findings = indexOf(view.result).findingsOn(change);
      const causes = change.cause ? [change.cause] : new Set(reasonsOf(change).map(causeOf));
      const doubt = isLikely ? ["likely from this edit"] : [];
      const description = [actionOf(change), ...causes, ...doubt, ...describeFollowers(followers)].join(" · ");
      return {
        kind: "resource",
        label: change.module ? change.address.slice(change.module.length + 1) : change.address,
        description: change.module && !isInModule ? `${change.module} · ${description}` : description,
        accessibleLabel: `${change.address}, ${description.replaceAll(" · ", ", ")}`,
        tooltipMarkdown: paragraphs(
          `${codeSpan(change.address)}: **${actionOf(change)}**`,
          change.movedFrom && `Moved from ${codeSpan(change.movedFrom)}.`,
          markdown(sentences(...witnessFor(view).onChange(change))),
          ...findings.slice(0, MOST_IN_TOOLTIP).map(({ message }) => markdown(message)),
        ),
        children: change.attributes.length + followers.length > 0 ? "collapsed" : "none",
        action: change.action,
        isNoise: change.isNoise,
        isFixedInCode: change.isFixedInCode,
        location: view.session.locationOf(change.place),
        diff: diffOf(view.result, [change]),
        ...findingFields(findings, view),
      };
    },
    children() {
      const computed = change.attributes.filter(({ cause }) => cause === "computed");
      const reasons = reasonsOf(change).filter(
        ({ isNoise, forcesReplacement }) => !(view.hideNoise && isNoise && !forcesReplacement),
      );
      const details = computed.map((attribute) => attributeBranch(change, attribute, view));
      return [
        ...reasons.map((attribute) => attributeBranch(change, attribute, view)),
        ...followers.map((follower) => resourceBranch({ change: follower, followers: [] }, view)),
        ...(details.length > MOST_COMPUTED ? [computedBranch(details)] : details),
      ];
    },
  };
}

function computedBranch(attributes: Branch[]): Branch {
  const label = `${attributes.length} attributes set by the provider`;
  return {
    key: "set by the provider",
    describe: () => ({ kind: "cause", label, accessibleLabel: label, children: "collapsed" }),
    children: () => attributes,
  };
}

function attributeBranch(change: ChangeReport, attribute: AttributeReport, view: View): Branch {
  return {
    key: attribute.path,
    describe() {
      const { details } = view.result;
      const [before, after] = sidesOf(change, details.valuesOf(attribute, "line"));
      const cause = causeOf(attribute) + (attribute.forcesReplacement ? ", forces replacement" : "");
      return {
        kind: "attribute",
        label: attribute.path,
        description: `${before} → ${after} · ${cause}`,
        accessibleLabel: `${attribute.path}, from ${before} to ${after}, ${cause}`,
        tooltipMarkdown: describeAttribute(attribute, details, witnessFor(view), true),
        children: "none",
        isNoise: attribute.isNoise,
        isFixedInCode: attribute.isFixedInCode,
        location: view.session.locationOf(details.placeOf(attribute)),
        diff: diffOf(view.result, [change], attribute),
        ...findingFields(indexOf(view.result).findingsOn(change, attribute), view),
      };
    },
    children: () => [],
  };
}

function witnessFor({ result, session }: View): Witness {
  return new Witness(result, (file) => session.labelOf(file));
}

/** Folding must not hide that something is destroyed. */
function describeFollowers(followers: readonly ChangeReport[]): string[] {
  const lost = followers.filter(({ action }) => action === "replace" || action === "delete").length;
  const warning = lost > 0 ? ` (${lost} destroyed or replaced)` : "";
  return followers.length > 0 ? [`causes ${count(followers.length, "more change")}${warning}`] : [];
}

function findingFields(
  [gravest]: readonly ReportedFinding[],
  { result, session }: View,
): Pick<TreeNode, "severity" | "finding" | "hasFixes"> {
  if (!gravest) return {};
  const hasFixes = fixesOf({ finding: gravest, result }, session).length > 0;
  return { severity: gravest.severity, finding: targetOf(gravest, result), hasFixes };
}
