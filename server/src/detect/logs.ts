// The lines of a log or a saved plan text that hold a credential. In the diff it is the code's fault, and is found there.
import { throwIfCancelled } from "../base/cancellation";
import { groupBy } from "../base/collections";
import { COLOUR_CODE } from "../base/colours";
import { LineIndex, type Place } from "../base/position";
import type { PlanDocument } from "../plan/model";
import { Masker } from "../value/masker";
import { stringValue } from "../value/value";
import { classify } from "./classify";
import type { Credential } from "./credential";
import { credentialsOfDocument } from "./known/document-scan";
import { filterSecrets } from "./known/filter";
import { markedCopiesIn } from "./known/marked-copies";
import { joined } from "./scan";
import { isSelfEvident } from "./written/assets";

export interface LeakingLine {
  /** The first on the line, and where it is. */
  readonly credential: Credential;
  readonly place: Place;
  /** The line holds an issuer's token or a private key. */
  readonly isSelfEvident: boolean;
}

const AFTER_DIFF =
  /\bPlan: \d|\b(?:Error|Warning): |───|-{20}|\[(?:TRACE|DEBUG|INFO|WARN|ERROR)\]|\bApply complete|: (?:Creat|Modify|Destroy)ing\.\.\.|```|Do you want to/;

const SENT_PASSWORD = /(?:password\\*": ?\\*"|&[\w.]*password=)$/i;

/** A log outlives many edits of the code. */
const known = new WeakMap<PlanDocument, { readonly beside: readonly PlanDocument[]; readonly lines: LeakingLine[] }>();

export function leakingLinesOf(document: PlanDocument, documents: readonly PlanDocument[]): readonly LeakingLine[] {
  const cached = known.get(document);
  if (cached?.beside.length === documents.length && cached.beside.every((other, index) => other === documents[index]))
    return cached.lines;
  const lines = document.text === undefined ? [] : search(document, document.text, documents);
  known.set(document, { beside: documents, lines });
  return lines;
}

function search(document: PlanDocument, text: string, documents: readonly PlanDocument[]): LeakingLine[] {
  const all = credentialsOfDocument(document);
  const byForm = joined(all.filter((found) => found.strength !== "faint" || isSent(text, found)));
  const marked = markedCopiesIn(text, documents).map(({ start, end }): Credential => ({
    start,
    end,
    what: "a value that the plan marks as sensitive",
    strength: "certain",
  }));
  throwIfCancelled();
  const credentials = [...byForm, ...marked, ...repeatsOf(byForm, text)];
  if (credentials.length === 0) return [];
  const lines = new LineIndex(text);
  const diff = diffLines(document, text, lines);
  return [...groupBy(credentials, ({ start }) => lines.positionAt(start).line)].flatMap(([line, onLine]) => {
    const [credential] = onLine;
    if (!credential || diff.has(line)) return [];
    return {
      credential,
      place: { file: document.file, range: lines.rangeOf(credential) },
      isSelfEvident: onLine.some((one) => isSelfEvident(one, text.slice(one.start, one.end))),
    };
  });
}

/** What a request's body gives as a password is one, however plain. */
function isSent(text: string, { start, end, name }: Credential): boolean {
  const value = text.slice(start, end);
  const isWord = /^[^\s/]{8,}$/.test(value) && classify(value) !== "stand-in";
  return isWord && name !== undefined && SENT_PASSWORD.test(text.slice(Math.max(0, start - 100), start));
}

/** A token that one line names may stand on another with no name, or inside base64. */
function repeatsOf(credentials: readonly Credential[], text: string): Credential[] {
  const masker = new Masker<Credential>(filterSecrets);
  for (const credential of credentials)
    masker.add(stringValue(text.slice(credential.start, credential.end)), "", credential);
  return masker
    .copiesIn(text)
    .filter(({ mayBeChance }) => !mayBeChance)
    .map(({ start, end, origin }) => ({ start, end, what: origin.what, strength: origin.strength }));
}

/** From each change's first line to the first one that can be no part of a diff. */
function diffLines({ plans }: PlanDocument, text: string, lines: LineIndex): Set<number> {
  const ranges = plans.flatMap(({ changes, outputs }) => [
    ...changes.map((change) => change.rangeOf()),
    ...outputs.map(({ range }) => range),
  ]);
  const diff = new Set<number>();
  for (const range of ranges) {
    for (let { line } = range.start; line < lines.lineCount && !diff.has(line); line++) {
      const { start, end } = lines.lineSpan(line);
      if (AFTER_DIFF.test(text.slice(start, end).replace(COLOUR_CODE, ""))) break;
      diff.add(line);
    }
    throwIfCancelled();
  }
  return diff;
}
