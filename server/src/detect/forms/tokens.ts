// Finds the tokens and webhook URLs that are in an issuer's format. One search looks for the signs of all formats, and
// a format's own expression is compiled only once its sign has shown.
import { getOrCreate } from "../../base/collections";
import type { Span } from "../../base/position";
import { oncePer } from "../../base/query";
import { TOKEN_FORMATS } from "../../facts/token-formats";
import type { TokenFormat } from "../../facts/token-formats/format";
import type { Credential } from "../credential";
import { isSample, isWords } from "./token-samples";

/** No shorter text holds a token. */
export const SHORTEST_TOKEN = 16;
/** The bound on a part of open length, which keeps the time linear. */
const LONGEST_PART = 8192;

/** These end in a letter or a digit, and still part two words: `\n`, `\u003d`, `%3D` and a colour code. */
const ESCAPE = String.raw`\\[nrt]|\\u[\da-f]{4}|%[\dA-F]{2}|[[;]\d{1,2}m`;
const WORD_START = String.raw`(?:(?<![A-Za-z\d])|(?<=${ESCAPE}))`;
const WORD_END = String.raw`(?:(?![A-Za-z\d])|(?<==))`;
const LONE_START = String.raw`(?:(?<![\w+/.-])|(?<=${ESCAPE}))`;
const LONE_END = String.raw`(?![\w+/=-]|\.\w)`;

/** No text without a match of this holds a token. */
export const TOKEN_SIGN = new RegExp(anySign());
const EVERY_SIGN = new RegExp(TOKEN_SIGN, "g");

/** In no order, and one may lie within another. */
export function tokensIn(text: string): Credential[] {
  const found: Credential[] = [];
  EVERY_SIGN.lastIndex = 0;
  for (let match = EVERY_SIGN.exec(text); match; match = EVERY_SIGN.exec(text)) {
    const [, mark, prefix, shape = ""] = match;
    const sign = mark ?? prefix ?? "";
    const index = EVERY_SIGN.lastIndex - sign.length - shape.length;
    const token = tokenAt(text, index, sign);
    if (token) found.push(token);
    // A secret that follows its id may have another token before it.
    EVERY_SIGN.lastIndex = token && token.start <= index ? token.end : index + 1;
  }
  return found;
}

function tokenAt(text: string, index: number, sign: string): Credential | undefined {
  for (const format of formatsOf(sign)) {
    const expression = expressionOf(format);
    expression.lastIndex = index;
    const match = expression.exec(text);
    if (!match) continue;
    const { lead = "", body = "", secret = lead + body } = match.groups ?? {};
    const isName = isWords(secret);
    if (isName && format.kind === "shaped") continue;
    // What seems typed is still masked, in case it only seems so.
    return { ...spanOf(match), what: format.what, strength: isName || isSample(secret) ? "faint" : "certain" };
  }
  return undefined;
}

/** A format's `secret` group, where it has one, is the last thing that it matches. */
function spanOf({ 0: matched, index, groups }: RegExpExecArray): Span {
  const end = index + matched.length;
  return {
    start: groups?.secret === undefined ? index - (groups?.lead?.length ?? 0) : end - groups.secret.length,
    end,
  };
}

const formatsBySign = new Map<string, TokenFormat[]>();

/** The search gives the longest sign at a place, so those that it starts with stand there too. */
function formatsOf(longest: string): TokenFormat[] {
  return getOrCreate(formatsBySign, longest, () => [
    ...TOKEN_FORMATS.filter(({ signs }) => signs.includes(longest)),
    ...(longest === "" ? [] : formatsOf(longest.slice(0, -1))),
  ]);
}

/** Matches where the format's sign starts. */
const expressionOf = oncePer((format: TokenFormat): RegExp => {
  const rest = `${anyOf(format.signs)}(?<body>${bounded(format.body)})`;
  if (format.kind === "shaped") return new RegExp(LONE_START + rest + LONE_END, "y");
  const start = format.kind === "marked" ? `(?<=${WORD_START}(?<lead>${format.lead.source}))` : WORD_START;
  return new RegExp(start + rest + WORD_END, "y");
});

/**
 * Ends in a group that holds a mark, a prefix or a whole shape. Marks and shapes are few and weak, so their bodies are
 * part of the search. It leaves `WORD_START` to the formats: a look behind at every place would triple its time.
 */
function anySign(): string {
  const ofKind = (wanted: TokenFormat["kind"]): TokenFormat[] => TOKEN_FORMATS.filter(({ kind }) => kind === wanted);
  const prefixes = anyOf(ofKind("prefixed").flatMap(({ signs }) => signs));
  const shapes = ofKind("shaped").map(({ body }) => ungrouped(body));
  const marks = ofKind("marked").map(({ signs, body }) => `${anyOf(signs)}(?=${ungrouped(body)})`);
  // Without the look ahead, V8 compiles all that follows once for each way to start.
  const start = String.raw`(?:\b|_|${ESCAPE})(?=\w[^\s"]{5})`;
  return `(${marks.join("|")})|${start}(?:(${prefixes})|(${shapes.join("|")}))`;
}

/** Each comes before those that it starts with. Neighbours start alike, which V8 compares once for them all. */
function anyOf(texts: readonly string[]): string {
  const ordered = texts.toSorted().reverse();
  return `(?:${ordered.map((text) => text.replace(/[.+?]/g, "\\$&")).join("|")})`;
}

function ungrouped(body: RegExp): string {
  return bounded(body).replace("(?<secret>", "(?:");
}

function bounded({ source }: RegExp): string {
  return source.replaceAll(",}", `,${LONGEST_PART}}`);
}
