// Secrets that follow their name: in JSON, YAML, HCL, XML, headers, queries, connection strings and command lines.
import type { Credential } from "./credential";
import { lookOf, strengthOf } from "./looks";
import { isSecretName, kindOfName, LONGEST_NAME, mayNameKey, SECRET_HINT } from "./names";

const HINTS = new RegExp(SECRET_HINT.source, "gi");
const NAME_UNIT = /[\w.-]/;
const NAME_REST = /[\w.-]*/y;
/** The query parameters that make a URL a key. */
const SIGNATURE = /^(?:sig|key|(?:x-\w+-)?signature)$/i;

const ASSIGNS = /\\*["']?\]?[ \t]*(?:=>|:=|[=:])[ \t]*(?:\[(?=\\*")|\{\s*"(?:constant_)?value":\s*)?/y;
/** `{ name = "API_KEY", value = "…" }`, on one line or on several that a log has put its prefix on. */
const VALUE_FIELD =
  /\\*["']?,?(?: -> null)?(?:\r?\n[^\n{}]{0,80}\btype"? +=[^\n{}]{0,40})?(?:[ \t]*|(?:\r?\n|\\n)[^\n{}]{0,160}?)\\*"?\b(?:Parameter)?[vV]alue\\*"?[ \t]*[=:][ \t]*/y;
const AFTER_OPTION = /(?:[ \t]+|\\*",[ \t]*)(?!-)/y;
const AFTER_TAG = />/y;
/** From one side of a diff to the other, or to a value that Terraform's log quotes. */
const NEXT_VALUE = /\\*"[ \t]*[-=]>[ \t]*(?=\\*")|"\)[^"]{0,100}cty\.StringVal\(/y;
const QUOTED_BY_LOG = /[a-z ,]{0,40}cty\.StringVal\(/y;

const OPENING_QUOTE = /\\*"|'/y;
const IN_QUOTES = /(?:[^"\\\r\n]|\\.){0,8192}/y;
const IN_ESCAPED_QUOTES = /(?:[^"\\\r\n]|\\+[^"\\\r\n]){0,8192}/y;
const IN_APOSTROPHES = /[^'\r\n]{0,8192}/y;
const BARE = /(?:(?![,)\]}](?:[\s,)\]}]|$)|<\/)[^\s"'`;\\\p{Cc}]){0,8192}/uy;
const BARE_IN_QUERY = /[^\s"'`&\\<)\p{Cc}]{0,8192}/uy;
/** Unquoted, these are code: a reference, a call or a collection. */
const EXPRESSION = /^(?:[a-z_][\w-]*(?:\.[\w*-]+|\[.*)+$|[a-z_][\w:.]*[([]|[[{(|>!&*])/;

export function namedSecretsIn(text: string): Credential[] {
  const found: Credential[] = [];
  HINTS.lastIndex = 0;
  for (let hint = HINTS.exec(text); hint; hint = HINTS.exec(text)) {
    let start = hint.index;
    while (start > 0 && hint.index - start < LONGEST_NAME && isNameUnit(text, start - 1)) start--;
    const end = skip(NAME_REST, text, hint.index) ?? text.length;
    const secrets = end - start <= LONGEST_NAME ? secretsAfter(text, start, end) : [];
    found.push(...secrets);
    HINTS.lastIndex = secrets.at(-1)?.end ?? end;
  }
  return found;
}

function isNameUnit(text: string, at: number): boolean {
  return NAME_UNIT.test(text.charAt(at)) && text[at - 1] !== "\\";
}

function secretsAfter(text: string, nameStart: number, nameEnd: number): Credential[] {
  const written = text.slice(nameStart, nameEnd);
  const valueStart = startOfValue(text, nameStart, nameEnd);
  if (valueStart === undefined) return [];
  const isInQuery = /(?:[?&]|\\u0026)$/.test(text.slice(Math.max(0, nameStart - 6), nameStart));
  const name = isInQuery && SIGNATURE.test(written) ? "token" : written;
  if (!isSecretName(name) && !mayNameKey(name)) return [];

  const first = valueAt(text, skip(QUOTED_BY_LOG, text, valueStart) ?? valueStart, isInQuery);
  const next = skip(NEXT_VALUE, text, first.end);
  const what = kindOfName(name) === "password" ? "a password" : "a key or token";
  return (next === undefined ? [first] : [first, valueAt(text, next, false)]).flatMap(({ start, end, isQuoted }) => {
    const value = text.slice(start, end);
    const strength = strengthOf(name, value, false);
    const isCode = !isQuoted && EXPRESSION.test(value) && (lookOf(value) !== "random" || /[([]/.test(value.slice(-1)));
    return !strength || isCode || (strength === "faint" && !isQuoted && !isInQuery)
      ? []
      : { start, end, what, strength, name: written };
  });
}

function startOfValue(text: string, nameStart: number, nameEnd: number): number | undefined {
  // In an ARN or a URL's user part, a colon only parts the fields.
  if (text[nameEnd] === ":" && /[:/]/.test(text.charAt(nameStart - 1)) && /\w/.test(text.charAt(nameEnd + 1)))
    return undefined;
  if (text[nameStart - 1] === "<") return skip(AFTER_TAG, text, nameEnd);
  const isOption = text[nameStart] === "-";
  return skip(ASSIGNS, text, nameEnd) ?? skip(isOption ? AFTER_OPTION : VALUE_FIELD, text, nameEnd);
}

/** A quote that is never closed, as while someone types, ends with its line. */
function valueAt(text: string, at: number, isInQuery: boolean): { start: number; end: number; isQuoted: boolean } {
  const start = skip(OPENING_QUOTE, text, at);
  if (start === undefined) {
    const isInForm = isInQuery || /^[^\s&]{1,200}&\w+=/.test(text.slice(at, at + 240));
    return { start: at, end: skip(isInForm ? BARE_IN_QUERY : BARE, text, at) ?? at, isQuoted: false };
  }
  const content = text[at] === "'" ? IN_APOSTROPHES : text[at] === '"' ? IN_QUOTES : IN_ESCAPED_QUOTES;
  return { start, end: skip(content, text, start) ?? start, isQuoted: true };
}

/** Where a sticky expression's match ends. */
function skip(pattern: RegExp, text: string, at: number): number | undefined {
  pattern.lastIndex = at;
  return pattern.test(text) ? pattern.lastIndex : undefined;
}
