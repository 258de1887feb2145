// Cuts a stream into texts that the scanner can read one at a time, with no secret lost at an edge.
import { copyOf } from "../base/copy";
import type { Span } from "../base/position";
import { Bookmarks } from "../detect/text/bookmarks";
import { Memory } from "./memory";

export const STRETCH = 1 << 19;
/** More than a private key, or any token. */
export const CONTEXT = 1 << 14;
/** More than a store takes for one secret, in base64 and given twice. */
const LONGEST_STRETCH = 1 << 22;
/** The memory that a text takes to read goes by its fields, each of which has one of these marks. */
const FIELD_MARK = /[,=<\n]/g;
const MOST_FIELDS = 1 << 15;

interface Cut {
  /** Where this text's own span ends. */
  readonly end: number;
  /** The next text is the preamble, and this one from here on. */
  readonly from: number;
  readonly preamble: string;
}

/** To find a cut, much of the text must be parsed. A second reading of the same stream takes those of the first. */
export function newCuts(): Memory<Cut | undefined> {
  return new Memory((cut) => 2 * (cut?.preamble.length ?? 0));
}

/** Each text has context on both sides of its own span. Those spans follow each other with no gap. */
export async function* stretches(
  pieces: AsyncIterable<string>,
  context: number,
  cuts = newCuts(),
): AsyncGenerator<{ text: string; own: Span }> {
  const usual = Math.max(STRETCH, context * 4);
  let [text, start, wanted] = ["", 0, usual];
  for await (const piece of pieces) {
    text += piece;
    if (text.length - start < wanted) continue;
    const cut = cuts.recall(text, () => cutOf(text, start, context), `${start} ${context}`);
    wanted = cut ? usual : wanted * 2;
    if (!cut) continue;
    yield { text, own: { start, end: cut.end } };
    [text, start] = [cut.preamble + text.slice(cut.from), cut.preamble.length + cut.end - cut.from];
  }
  yield { text, own: { start, end: text.length } };
}

/**
 * A body may say only at its end what it is, so there is no cut while the text can still grow to hold it. After that,
 * the cut goes before the largest part that the next text may hold whole.
 */
function cutOf(text: string, start: number, context: number): Cut | undefined {
  const latest = text.length - context;
  const bookmarks = new Bookmarks(text, latest - context);
  const { length } = text.trimEnd();
  const unfinished = bookmarks.openAt(latest).filter(({ end }) => end >= length);
  if (unfinished.length > 0 && mayGrow(text)) return undefined;
  const at = unfinished.find((field) => field.start > (start + latest) / 2)?.start ?? latest;
  const end = /[\ud800-\udbff]/.test(text.charAt(at - 1)) ? at + 1 : at;
  const { preamble, from } = bookmarks.resume(end - context);
  return { end, from, preamble: copyOf(preamble) };
}

function mayGrow(text: string): boolean {
  let marks = 0;
  FIELD_MARK.lastIndex = 0;
  while (marks < MOST_FIELDS && FIELD_MARK.test(text)) marks++;
  return marks < MOST_FIELDS && text.length < LONGEST_STRETCH;
}
