// What a provider's maintainer needs to see of one finding. It is built from the report alone, so all of it is masked.
import { parseAddress } from "../base/address";
import { codeBlock, codeSpan, markdown, paragraphs } from "../base/markdown";
import type { Place } from "../base/position";
import { isCodeFile } from "../modules/files";
import type { AttributeReport, ChangeReport, Details, Reported, ReportedFinding } from "./report";

const NOTICE =
  "<!-- driftlens masked the secrets that it knows of. Names, ids and addresses are as they were, so read this before you share it. -->";
/** A longer block is cut around the finding. */
const LINES_AROUND = 150;

export function bugReport(reported: Reported, finding: ReportedFinding): string {
  const { report, details } = reported;
  const change = report.plan?.changes.find(({ address }) => address === finding.address);
  const type = parseAddress(finding.address ?? "")?.type;
  const subject = [type ?? finding.address, finding.path].flatMap((part) => (part ? codeSpan(part) : []));
  const code = codeAround(details, finding.place);
  return `${paragraphs(
    NOTICE,
    `# ${[finding.rule, subject.join(", ")].filter(Boolean).join(": ")}`,
    section("Versions", versions(reported, providerOf(finding, type))),
    code && section("Configuration", codeBlock(code, "hcl")),
    change && section("Planned change", plannedChange(change, details)),
    section("Diagnosis", paragraphs(markdown(finding.message), `Confidence: ${finding.confidence}.`)),
  )}\n`;
}

function section(title: string, body: string): string {
  return paragraphs(`## ${title}`, body);
}

function providerOf({ address }: ReportedFinding, type: string | undefined): string | undefined {
  return /(?:^|\.)provider\.([^.]+)/.exec(address ?? "")?.[1] ?? type?.split("_")[0];
}

function versions({ report, details }: Reported, provider: string | undefined): string {
  const line = (what: string, version: string | undefined): string =>
    `- ${what}: ${version === undefined ? "(fill in from `terraform version`)" : codeSpan(version)}`;
  const providers =
    provider === undefined ? [] : [line(`Provider ${codeSpan(provider)}`, details.lockedVersion(provider))];
  return [line("Terraform or OpenTofu", report.plan?.toolVersion), ...providers].join("\n");
}

/** The top-level block, by its header and its closing brace at the start of a line. */
function codeAround(details: Details, { file, range }: Place): string {
  if (!isCodeFile(file.slice(file.lastIndexOf("/") + 1))) return "";
  const { line } = range.start;
  const above = details.excerpt(file, line - LINES_AROUND, line);
  const header = Math.max(
    0,
    above.findLastIndex((text) => /^(?:[a-z]+(?: +"[^"]*")+|locals|terraform) *\{/.test(text)),
  );
  const lines = [...above.slice(header), ...details.excerpt(file, line + 1, line + LINES_AROUND)];
  return lines.slice(0, closingLine(lines) + 1).join("\n");
}

/** Counts braces, since pasted code may have lost its indentation. */
function closingLine(lines: readonly string[]): number {
  let depth = 0;
  const index = lines.findIndex((line) => {
    const code = line.replace(/"(?:[^"\\]|\\.)*"|#.*/g, "");
    depth += code.split("{").length - code.split("}").length;
    return depth <= 0;
  });
  return index === -1 ? lines.length - 1 : index;
}

function plannedChange({ address, action, attributes }: ChangeReport, details: Details): string {
  const diff = attributes.map((attribute) => attributeDiff(attribute, details)).join("\n\n");
  return paragraphs(`${codeSpan(address)}: ${action}.`, diff && codeBlock(diff, "diff"));
}

/** `-` is what the refresh returned, and `+` what is planned. */
function attributeDiff(attribute: AttributeReport, details: Details): string {
  const { path, cause, forcesReplacement } = attribute;
  const { stored, remote, planned } = details.valuesOf(attribute, "full");
  const marked = (mark: string, value: string): string => `${path} = ${value}`.replace(/^/gm, `${mark} `);
  const state = stored === remote ? [] : ["# In the state, before the refresh:", marked("#", stored)];
  const heading = `# Cause: ${cause}${forcesReplacement ? "; forces replacement" : ""}`;
  return [heading, ...state, marked("-", remote), marked("+", planned)].join("\n");
}
