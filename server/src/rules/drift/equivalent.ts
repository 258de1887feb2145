import type { Path } from "../../base/path";
import { prose, sentences, type Text, text } from "../../base/text";
import type { AttributeDiff } from "../../changes/diff";
import { isMapKey, realLeaves } from "../../changes/provider-filled";
import { acceptRemote } from "../../fixes/accept-remote";
import { ignoreChanges } from "../../fixes/ignore-changes";
import { isTag, orderMatters } from "../../knowledge/attribute-roles";
import { normaliserFor } from "../../knowledge/normalisers";
import { jsonLayout } from "../../knowledge/normalisers/documents";
import { isEmpty, isSame, stepsOfEither, testPair } from "../../value/compare";
import { pairItems } from "../../value/fit";
import { show } from "../../value/show";
import { partOf, type Value } from "../../value/value";
import type { Rule } from "../rule";
import { cameFromRefresh, knownAdvice, nameOfDiff } from "./evidence";

/** Past this, pairing a set's respelled members one by one would take too long, and no API respells so many. */
const MOST_RESPELLED = 100;
const SHORT = 40;

export const equivalent: Rule = {
  id: "drift/equivalent",
  severity: "warning",
  isNoise: true,
  docs: {
    summary: "The API returns the same value in another spelling.",
    why: "An API that parses a value hands it back in its own form, and a provider that compares the text sees a change. The forms that count are JSON and YAML layout, policy shapes, case, a final dot or newline, durations and units, numbers, times, IP addresses, base64, and null for empty. Each counts only where it can't be a real change: case, for one, never does in a password, a path or a tag.",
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
    const advice = knownAdvice(equivalent.id, diff, context);
    const isProved = context.afterApply || cameFromRefresh(diff);
    const difference =
      isEmpty(remote) && isEmpty(planned)
        ? emptiness(diff, isProved)
        : differenceOf(diff, isProved || advice !== undefined);
    if (difference === undefined) return undefined;

    const [shownRemote, shownPlanned] = [show(remote), show(planned)];
    const isShort = Math.max(shownRemote.length, shownPlanned.length) <= SHORT && remote.kind !== "secret";
    const otherReading: Text = isProved ? [] : text`, unless you respelled it yourself`;
    return {
      confidence: isProved ? "certain" : "likely",
      message: sentences(
        isShort
          ? text`The API returns ${nameOfDiff(diff)} as ${shownRemote}, and the code says ${shownPlanned}.`
          : text`The API returns ${nameOfDiff(diff)} in its own spelling.`,
        text`They differ only in ${prose(difference)}, but the provider compares the text, so this diff comes back after each apply${otherReading}.`,
        resource.forcesReplacement(path) && text`Each time, it replaces the object.`,
        text`Write it as the API does, or ignore it.`,
        advice,
      ),
      fixes: [acceptRemote(diff, "safe"), ignoreChanges(resource, [path], { safety: "decision" })],
    };
  },
};

/** Beside a real change, the older SDK lists null against empty in its JSON, though no plan shows it as a diff. */
function emptiness(diff: AttributeDiff, isProved: boolean): string | undefined {
  const { resource, path, stored, planned } = diff;
  const makesTheDiff =
    resource.forcesReplacement(path) || (resource.change.action === "update" && realLeaves(resource).length === 0);
  const cameFromState = isProved || isSame(stored, planned);
  return !isMapKey(diff) && (makesTheDiff || (cameFromState && resource.isWritten(path)))
    ? "null against empty"
    : undefined;
}

function differenceOf({ resource, path, remote, planned }: AttributeDiff, isRespelled: boolean): string | undefined {
  if (remote.kind === "secret" || planned.kind === "secret") {
    const site = { path, isRespelled };
    const isRelaidOut = (one: Value, other: Value): boolean =>
      one.kind === "string" && other.kind === "string" && jsonLayout.isSame(one.value, other.value, site);
    return isRespelled && testPair(remote, planned, isRelaidOut) ? jsonLayout.difference : undefined;
  }
  // An object's parts each get a cause of their own.
  if (planned.kind === "object") return undefined;

  /** Undefined if the two differ for real, and empty if they don't differ at all. */
  const between = (have: Value, want: Value, at: Path): string[] | undefined => {
    if (isSame(have, want) || (isEmpty(have) && isEmpty(want) && !isTag(at))) return [];
    if (have.kind === "string" && want.kind === "string") {
      const normaliser = normaliserFor(have.value, want.value, { path: at, isRespelled });
      return normaliser && [normaliser.difference];
    }
    if (have.kind === "object" && want.kind === "object")
      return inEach(stepsOfEither(have, want), (step) =>
        between(partOf(have, step), partOf(want, step), [...at, step]),
      );
    if (have.kind !== "list" || want.kind !== "list" || have.items.length !== want.items.length) return undefined;
    const inOrder = inEach([...have.items.keys()], (index) =>
      between(partOf(have, index), partOf(want, index), [...at, index]),
    );
    if (inOrder || resource.shapes.at(at) === "list" || orderMatters(at)) return inOrder;

    const paired = pairItems(have, want, () => false);
    const pairedIndexes = new Set(paired);
    const unpaired = new Set(want.items.filter((_, index) => !pairedIndexes.has(index)));
    if (unpaired.size === 0 || unpaired.size > MOST_RESPELLED) return undefined;
    return inEach(
      have.items.filter((_, index) => paired[index] === -1),
      (item) => {
        for (const candidate of unpaired) {
          const found = between(item, candidate, [...at, 0]);
          if (found && unpaired.delete(candidate)) return found;
        }
        return undefined;
      },
    );
  };
  const isOfObjects = planned.kind === "list" && planned.items.some(({ kind }) => kind === "object");
  return isOfObjects && resource.shapes.at(path) !== "set" ? undefined : between(remote, planned, path)?.[0];
}

function inEach<Item>(items: readonly Item[], differences: (item: Item) => string[] | undefined): string[] | undefined {
  const all: string[] = [];
  for (const item of items) {
    const found = differences(item);
    if (!found) return undefined;
    all.push(...found);
  }
  return all;
}
