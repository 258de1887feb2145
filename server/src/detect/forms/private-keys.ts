import { matchesIn } from "../../base/matches";
import type { Credential } from "../credential";

const HEADER = /-----BEGIN [A-Z\d ]{0,30}PRIVATE KEY(?: BLOCK)?-----/g;
/** A line, be it ended by a line break or by the escape for one. */
const LINE = /((?:[^\\\r\n]|\\+[^\\nr\r\n]){0,8192})(?:\r?\n|(?:\\+r)?\\+n|$)/y;
/** A long run anywhere, or a short one that ends the line. What else is there is a log's prefix or a quote. */
const BODY = /[A-Za-z\d+/]{32,}={0,2}|(?<![^\s"])[A-Za-z\d+/=]{4,}(?=[\s",]*$)/g;
/** What is left of a key whose middle was taken out opens nothing. */
const ELISION = /(?:^|[\s\w+/])(?:\.{3}|…)(?:$|[\s\w+/])/;
/** An encrypted key has two header lines and a blank one before its body. */
const MOST_LINES_WITHOUT_BODY = 4;

/** One span for each line of a key's body, so that the text between them stays as it is. */
export function privateKeysIn(text: string): Credential[] {
  const found: Credential[] = [];
  for (const header of matchesIn(text, HEADER)) {
    const body = bodyFrom(text, header.index + header[0].length);
    if (body.some(({ start, end }) => end - start >= 32)) for (const line of body) found.push(line);
  }
  return found;
}

function bodyFrom(text: string, from: number): Credential[] {
  const body: Credential[] = [];
  let isElided = false;
  for (let at = from, idle = 0; at < text.length && idle <= (body.length > 0 ? 0 : MOST_LINES_WITHOUT_BODY);) {
    LINE.lastIndex = at;
    const [whole = "", line = text.slice(at, at + 8192)] = LINE.exec(text) ?? [];
    const [content = "", footer] = line.split("-----", 2);
    isElided ||= ELISION.test(content);
    const runs = [...content.matchAll(BODY)];
    for (const { 0: run, index } of runs) {
      body.push({
        start: at + index,
        end: at + index + run.length,
        what: "a private key",
        strength: "certain",
        isLineOfKey: true,
      });
    }
    if (footer !== undefined || whole === "") break;
    idle = runs.length > 0 ? 0 : idle + 1;
    at += whole.length;
  }
  return isElided ? body.map((line) => ({ ...line, strength: "faint" })) : body;
}
