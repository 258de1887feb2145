import { type Hover, type HoverParams, MarkupKind } from "vscode-languageserver";
import { Witness } from "../../api/review/witness";
import { RULES } from "../../api/rules";
import { groupBy } from "../../base/collections";
import { codeSpan, markdown, paragraphs } from "../../base/markdown";
import { sentences, text } from "../../base/text";
import type { AttributeReport, ChangeReport, Details } from "../../report/report";
import { fixesOf } from "../edits";
import { indexOf, reasonsOf } from "../report-index";
import type { Session } from "../session";
import { type Squiggle, squigglesOn } from "../squiggles";
import { pathOf } from "../uris";
import { actionOf, describeAttribute } from "../wording";

const MOST_ITEMS = 4;

export function provideHover(session: Session): void {
  session.connection.onHover(session.client.guarded((params) => hover(params, session)));
}

/** The editor shows a finding's own message beside this, so it isn't repeated. */
async function hover({ textDocument, position: { line } }: HoverParams, session: Session): Promise<Hover | null> {
  const file = pathOf(textDocument.uri);
  if (file === undefined) return null;
  const results = await session.analyser.resultsFor(file);
  const squiggles = squigglesOn([line, line], file, results);
  const sections = results.flatMap((result) => {
    const { root, details } = result;
    const witness = new Witness(result, (path) => session.labelOf(path));
    const index = indexOf(result);
    const changes = index.changesIn(file).filter(({ place }) => place.range.start.line === line);
    const attributes = index
      .attributesIn(file)
      .filter(({ range, attribute }) => range.start.line === line && attribute.cause !== "computed");
    const rootName = results.length > 1 ? ` in ${codeSpan(session.labelOf(root.id))}` : "";
    const byChange = groupBy(attributes, ({ change }) => change);
    // A block's header stands for all of its attributes.
    const shownOf = (change: ChangeReport): AttributeReport[] =>
      changes.includes(change) ? reasonsOf(change) : (byChange.get(change) ?? []).map(({ attribute }) => attribute);
    return [...new Set([...changes, ...byChange.keys()])].map(
      (change) => () => describeChange(change, rootName, shownOf(change), details, witness, squiggles),
    );
  });
  const parts = [...limited(sections), ...squiggles.slice(0, MOST_ITEMS).map((one) => describeRule(one, session))];
  return parts.length > 0 ? { contents: { kind: MarkupKind.Markdown, value: parts.join("\n\n---\n\n") } } : null;
}

function describeChange(
  change: ChangeReport,
  rootName: string,
  attributes: readonly AttributeReport[],
  details: Details,
  witness: Witness,
  squiggles: readonly Squiggle[],
): string {
  const isSaid = (cause: string): boolean => squiggles.some(([{ finding }]) => finding.rule === cause);
  return paragraphs(
    `${codeSpan(change.address)}${rootName}: **${actionOf(change)}**`,
    markdown(sentences(...witness.onChange(change))),
    ...limited(
      attributes.map((attribute) => () => describeAttribute(attribute, details, witness, !isSaid(attribute.cause))),
    ),
  );
}

function describeRule([first]: Squiggle, session: Session): string {
  const { finding, result } = first;
  const docs = RULES.find(({ id }) => id === finding.rule)?.docs;
  const fixes = fixesOf(first, session).map(
    ({ title, caution }) => `- ${markdown(caution ? text`${title}. ${caution}` : title)}`,
  );
  const withheld = result.details
    .fixesOf(finding)
    .withheld.map(({ kind, reason }) => `- ${markdown(text`${kind}: ${reason}`)}`);
  return paragraphs(
    fixes.length > 0 && `Quick fixes:\n${fixes.join("\n")}`,
    withheld.length > 0 && `Withheld:\n${withheld.join("\n")}`,
    `**${finding.rule}**: ${docs?.summary ?? ""}`,
    docs?.remedy,
  );
}

function limited(parts: readonly (() => string)[]): string[] {
  const shown = parts.slice(0, MOST_ITEMS).map((part) => part());
  return parts.length > MOST_ITEMS ? [...shown, `And ${parts.length - MOST_ITEMS} more.`] : shown;
}
