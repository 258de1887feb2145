// SARIF 2.1.0, for code scanning.
import { createHash } from "node:crypto";
import { ruleHelp } from "../../api/rule-help";
import { type RuleInfo, RULES } from "../../api/rules";
import { groupBy } from "../../base/collections";
import type { Range } from "../../base/position";
import { plainText, type Text } from "../../base/text";
import { toEnginePath } from "../../host/disk";
import type { Details, ReportedFinding, ReportedFix } from "../../report/report";
import { identify, keyOf } from "../identity";
import { shownPath } from "../paths";
import { VERSION } from "../product";
import type { Results } from "./format";

const LEVELS = { error: "error", warning: "warning", info: "note" };

export function render({ reports, problems }: Results): string {
  const base = toEnginePath(".");
  const all = reports.flatMap(({ report: { root, findings }, details }) =>
    findings.map((finding) => ({ finding, root, details })),
  );
  const twins = groupBy(all, ({ finding, root }) => keyOf(identify(finding, root, base)));
  const results = [...twins].flatMap(([key, group]) => {
    const hash = createHash("sha256").update(key).digest("hex").slice(0, 32);
    return group.map(({ finding, details }, index) => resultOf(finding, details, `${hash}:${index + 1}`));
  });
  const toolExecutionNotifications = problems.map((problem) => ({
    level: "error",
    message: messageOf([{ kind: "prose", text: problem.message }]),
    locations: [{ physicalLocation: locationOf(problem) }],
  }));
  const run = {
    tool: { driver: { name: "driftlens", semanticVersion: VERSION, rules: RULES.map(descriptorOf) } },
    invocations: [{ executionSuccessful: problems.length === 0, toolExecutionNotifications }],
    columnKind: "utf16CodeUnits",
    results,
  };
  return `${JSON.stringify({ $schema: "https://json.schemastore.org/sarif-2.1.0.json", version: "2.1.0", runs: [run] })}\n`;
}

function descriptorOf(rule: RuleInfo): object {
  const { summary, why, remedy } = rule.docs;
  return {
    id: rule.id,
    shortDescription: { text: summary },
    fullDescription: { text: why },
    help: { text: remedy, markdown: ruleHelp(rule) },
    defaultConfiguration: { level: LEVELS[rule.severity] },
    properties: { tags: rule.id.startsWith("secret/") ? ["terraform", "security"] : ["terraform"] },
  };
}

function resultOf(finding: ReportedFinding, details: Details, fingerprint: string): object {
  const { rule, severity, confidence, address, path, place, message, related } = finding;
  const logicalLocations = address === undefined ? undefined : [{ fullyQualifiedName: address, kind: "resource" }];
  return {
    ruleId: rule,
    ruleIndex: RULES.findIndex(({ id }) => id === rule),
    level: LEVELS[severity],
    message: messageOf(message),
    locations: [{ physicalLocation: locationOf(place), logicalLocations }],
    relatedLocations: related.map((other, id) => ({
      id,
      physicalLocation: locationOf(other.place),
      message: messageOf(other.message),
    })),
    partialFingerprints: { "driftlens/v1": fingerprint },
    fixes: details.fixesOf(finding).offered.map(fixOf),
    properties: { confidence, path },
  };
}

function fixOf({ kind, title, isPreferred, edits }: ReportedFix): object {
  const artifactChanges = [...groupBy(edits, ({ file }) => file)].map(([file, inFile]) => ({
    artifactLocation: artifactOf(file),
    replacements: inFile.map(({ range, newText }) => ({
      deletedRegion: regionOf(range),
      insertedContent: { text: newText },
    })),
  }));
  return { description: messageOf(title), artifactChanges, properties: { kind, preferred: isPreferred } };
}

/** SARIF reads `[text](target)` as a link even in plain text. */
function messageOf(message: Text): object {
  return { text: plainText(message).replaceAll("](", "\\](") };
}

function locationOf({ file, range }: { readonly file: string; readonly range?: Range }): object {
  return { artifactLocation: artifactOf(file), region: range && regionOf(range) };
}

function artifactOf(file: string): object {
  return { uri: shownPath(file).split("/").map(encodeURIComponent).join("/"), uriBaseId: "%SRCROOT%" };
}

function regionOf({ start, end }: Range): object {
  return {
    startLine: start.line + 1,
    startColumn: start.character + 1,
    endLine: end.line + 1,
    endColumn: end.character + 1,
  };
}
