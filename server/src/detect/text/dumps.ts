// Where a log prints an HTTP message, in the words of the SDKs that providers use.
import { matchesIn } from "../../base/matches";
import type { Span } from "../../base/position";

type Side = "request" | "response";

/** From the start of the heading's line to a closing rule, or else to the next message. */
export interface Dump extends Span {
  readonly side: Side;
  /** What comes before the heading, on its line, only quotes the message. */
  readonly heading: number;
}

export const HEADINGS = {
  request: "HTTP Request Sent",
  response: "HTTP Response Received",
  end: "-".repeat(50),
} as const;

const REQUEST = String.raw`${HEADINGS.request}|Sending HTTP Request|API Request Details|\[ REQUEST \]|~ REQUEST ~|(?:RM|DEBUG:|Outgoing) Request\b|Request Body:`;
const RESPONSE = String.raw`${HEADINGS.response}|Received HTTP Response|API Response Details|\[ RESPONSE \]|~ RESPONSE ~|Response for |DEBUG: Response |Response Body:`;
const REQUEST_LINE = String.raw`(?:GET|PUT|POST|PATCH|DELETE|LIST) +(?=/|https?:)`;
const STATUS_LINE = String.raw`HTTP/[12](?:\.[01])? \d{3}`;
const HEADING = new RegExp(`(${REQUEST}|${REQUEST_LINE})|${RESPONSE}|${STATUS_LINE}`, "g");
const START_LINE = /^[A-Z]+ +$|^HTTP\//;
/** Headings this close to each other, each in other words, announce one message. */
const HEADING_SIZE = 400;
/** How far before its heading the line of a message may start. */
const LINE_HEAD = 400;

export function dumpsIn(text: string): Dump[] {
  const headings = headingsIn(text);
  return headings.map((dump, index) => {
    const next = headings[index + 1]?.start ?? text.length;
    const rule = text.slice(dump.heading, next).indexOf(HEADINGS.end);
    return { ...dump, end: rule === -1 ? next : dump.heading + rule };
  });
}

function headingsIn(text: string): Omit<Dump, "end">[] {
  const headings: Omit<Dump, "end">[] = [];
  let wordings: string[] = [];
  let previous = 0;
  for (const { 0: words, 1: request, index } of matchesIn(text, HEADING)) {
    const side = request === undefined ? "response" : "request";
    if (headings.at(-1)?.side !== side || !goesOn(wordings, words, index - previous)) {
      headings.push({ side, start: lineStartBefore(text, index, previous), heading: index });
      wordings = [];
    }
    wordings.push(words);
    previous = index + words.length;
  }
  return headings;
}

/** After the start line, only the body has a heading of its own. */
function goesOn(earlier: readonly string[], words: string, distance: number): boolean {
  if (earlier.includes(words)) return false;
  return words.endsWith("Body:") || (distance < HEADING_SIZE && !earlier.some((other) => START_LINE.test(other)));
}

/** The lines of a quoted text end in an escape. */
function lineStartBefore(text: string, at: number, earliest: number): number {
  const head = text.slice(Math.max(earliest, at - LINE_HEAD), at);
  const escape = head.lastIndexOf("\\n");
  return at - head.length + Math.max(head.lastIndexOf("\n") + 1, escape === -1 ? 0 : escape + 2);
}
