// A credential's name that is no field's, and its value nearby: in a sentence, a table, a call or a terminal session.
import type { Span } from "../../base/position";
import { once } from "../../base/query";
import { classify, strengthOf } from "../classify";
import type { Credential } from "../credential";
import { CREDENTIAL_HINT, isNameOfCredential } from "../masked-names";
import { kindOfName, LONGEST_NAME, mayPointAtSecret } from "../names";
import { isSecretPlace } from "./covers";
import { isAt, matchFrom, skip, trimmed } from "./cursor";
import { isAddress, labelBefore } from "./labels";
import { type Phrasing, PHRASINGS } from "./phrasings";
import { isComplaint, readsAsProse, tellsOfWork } from "./prose";
import { endOfValue } from "./strings";
import { isBlank, isFieldOrReference, judgedPartOf } from "./verdicts";

const hint = once(() => new RegExp(`(?:${CREDENTIAL_HINT.source})[\\w-]*`, "gi"));
const LONGEST_VALUE = 1024;
const LINE_HEAD = 120;
const PREVIOUS_WORD = /([A-Za-z]+) $/;

export function mentionsIn(written: string): Credential[] {
  // As a browser's clipboard or an old terminal may leave it. Offsets stay.
  const text = written.replaceAll("\u00a0", " ").replace(/\r(?!\n)/g, "\n");
  const found: Credential[] = [];
  for (let at = 0, end; (end = skip(hint(), text, at)) !== undefined;) {
    at = end;
    const label = text[end] === "=" ? undefined : labelBefore(text, end);
    if (!label || label.name.length > LONGEST_NAME) continue;
    const credential = valueAfter(text, label.name, { start: label.from, end });
    if (!credential) continue;
    found.push(credential);
    at = credential.end;
  }
  return found;
}

function valueAfter(text: string, word: string, { start, end }: Span): Credential | undefined {
  const headOf = once(() => /[^\n]*$/.exec(text.slice(Math.max(0, start - LINE_HEAD), start))?.[0] ?? "");
  for (const phrasing of PHRASINGS) {
    const at = skip(phrasing.between, text, end);
    const span = at === undefined ? undefined : valueAt(text, at, phrasing);
    if (!span || phrasing.before?.test(headOf()) === false) continue;
    const name = phraseOf(headOf(), word);
    const isQuoted = span.start !== at;
    if (!isQuoted && phrasing.isAfterColon && goesOnAbout(name, headOf())) continue;
    const value = text.slice(span.start, span.end);
    if (isValueOf(name, judgedPartOf(value), phrasing, isQuoted))
      return { ...span, name, ...verdictOn(name, value, phrasing) };
  }
  return undefined;
}

function goesOnAbout(name: string, head: string): boolean {
  return isComplaint(head) || isAddress({ name, from: 0 }) || (tellsOfWork(head) && kindOfName(name) !== "password");
}

/** A lone "key" or "secret" says little, and "API key" or "client secret" a lot. */
function phraseOf(head: string, word: string): string {
  const previous = /^(?:key|secret)$/i.test(word) ? PREVIOUS_WORD.exec(head)?.[1] : undefined;
  return previous === undefined ? word : `${previous} ${word}`;
}

function valueAt(text: string, at: number, { bare }: Phrasing): Span | undefined {
  if (text[at] === '"' || text[at] === "'") return quotedAt(text, at);
  const code = skip(/`[^`\r\n]{1,400}(?=`)/y, text, at);
  if (code !== undefined) return { start: at + 1, end: code };
  const value = bare && matchFrom(bare, text, at);
  return value && trimmed(text, { start: at, end: at + value[0].length });
}

/** A quote that nothing closes, or that punctuation follows, ends the string that the name is in. */
function quotedAt(text: string, opening: number): Span | undefined {
  if (isAt(/[\s,:=)\]}]/y, text, opening + 1)) return undefined;
  const end = opening + endOfValue(text.slice(opening, opening + LONGEST_VALUE), 0);
  return text[end] === text[opening] ? { start: opening + 1, end } : undefined;
}

function isValueOf(name: string, value: string, { isProse }: Phrasing, isQuoted: boolean): boolean {
  if (!isSecretPlace(name) || isBlank(value) || (!isQuoted && isFieldOrReference(value))) return false;
  if (!isProse) return true;
  if (value.length < 4 || (!isQuoted && readsAsProse(value))) return false;
  if (kindOfName(name) === "password") return true;
  // After "secret" comes the name of one as often. No key has a space in it.
  if (mayPointAtSecret(name) || /\s/.test(value)) return false;
  return classify(value) === "random" ? !/^[a-f\d-]{36}$/.test(value) : isNameOfCredential(name) && /^\w+$/.test(value);
}

/** In a sentence, what follows "token" may be a token's id. */
function verdictOn(name: string, whole: string, { isProse }: Phrasing): Pick<Credential, "what" | "strength"> {
  const value = judgedPartOf(whole);
  const isPassword = kindOfName(name) === "password";
  const isEvident = (isPassword || !isProse) && ["mixed", "random"].includes(classify(value)) && !value.includes("${");
  const strength = isEvident ? strengthOf(name, value, false) : undefined;
  return { what: isPassword ? "a password" : "a key or token", strength: strength ?? "faint" };
}
