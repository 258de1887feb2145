import { type Diagnostic, DiagnosticSeverity } from "vscode-languageserver";
import { isDefined } from "../base/collections";
import type { Problem } from "../base/problem";
import { listOf, plainText, sentences, text } from "../base/text";
import { indexOf } from "./report-index";
import type { Session } from "./session";
import type { Squiggle } from "./squiggles";

export const SOURCE = "driftlens";

const SEVERITIES = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  info: DiagnosticSeverity.Information,
};

const MOST_INSTANCES = 5;

const STALE = text`(From an older plan: this resource has changed since.)`;

export const FILE_START = { start: { line: 0, character: 0 }, end: { line: 0, character: 0 } };

export function toDiagnostic([first, ...rest]: Squiggle, session: Session): Diagnostic {
  const { finding, result } = first;
  const { rule, severity, address, place, message, related } = finding;
  const others = [...new Set(rest.map((other) => other.finding.address))]
    .filter(isDefined)
    .filter((one) => one !== address);
  const isStale = [first, ...rest].some((one) => indexOf(one.result).isStale(one.finding));

  // Where an instance has more to say than its address, it gets a line of its own.
  const differing = rest
    .slice(0, MOST_INSTANCES)
    .filter((other) => plainText(other.finding.message) !== plainText(message))
    .map((other) => {
      const root = other.result === result ? [] : text`In ${session.labelOf(other.result.root.id)}:`;
      return { place, message: sentences(root, other.finding.message) };
    });
  const relatedInformation = [...related, ...differing].map((other) => ({
    location: session.locationOf(other.place),
    message: plainText(other.message),
  }));

  return {
    source: SOURCE,
    code: rule,
    severity: SEVERITIES[severity],
    range: place.range,
    message: plainText(sentences(message, others.length > 0 && text`Also in ${listOf(others)}.`, isStale && STALE)),
    ...(relatedInformation.length > 0 && { relatedInformation }),
  };
}

export function problemDiagnostic({ range = FILE_START, message, kind }: Problem): Diagnostic {
  const severity = kind === "locked" ? DiagnosticSeverity.Information : DiagnosticSeverity.Error;
  return { source: SOURCE, severity, range, message };
}
