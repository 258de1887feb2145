// Where nothing marks the secrets, a generated word that no name explains is taken for one.
import { getOrCreate } from "../base/collections";
import { matchesIn, times } from "../base/matches";
import type { Span } from "../base/position";
import { classify } from "../detect/classify";
import { kindOfName } from "../detect/names";

const LONG_WORD = new RegExp(String.raw`\b${times(14, /[A-Za-z\d]/)}[A-Za-z\d]*`, "g");
const LONGEST_WORD = 256;
/** As long as an AWS or an Azure key. Base64 of other lengths is mostly a digest or a file. */
const BASE64_KEY = new RegExp(
  String.raw`(?<=[\s"'=])${times(40, /[A-Za-z\d+/]/)}(?:[A-Za-z\d+/]{46}==)?(?![\w+/=-])`,
  "g",
);
/** An escape before a word, such as the `\u003e` or `\n` of a JSON log, is no part of it. */
const ESCAPE = /^(?:u[\dA-Fa-f]{4}|[nrt])/;
/** A field's name, or an XML element's, which a JSON log writes with an escaped bracket. */
const KEY_BEFORE = /([\w-]+)(?:\\*["']?\s*[=:]\s*\[?\\*["']?|>|\\+u003e)$/;
/** What a service's maintainers look a call up by. */
const CALL_ID = /(?:request|trace|correlation)id$/i;
/** A word stands alone, but for a prefix such as `dev-`, when it is no piece of a path, a name or base64. */
const STRAY_START = /(?<![\w/+.-])(?:[a-z]{1,12}-)?$/;
const STRAY_GOES_ON = /^(?:[\w/+=-]|\.\w)/;

/** In the replies that a log shows, a token's `id` can be the token itself. */
export function straysIn(text: string, isLog: boolean): Span[] {
  // A log repeats its long words.
  const verdicts = new Map<string, boolean>();
  const runs = [...matchesIn(text, LONG_WORD), ...matchesIn(text, BASE64_KEY)];
  return runs.flatMap(({ 0: run, index: at }) => {
    const escape = (text[at - 1] === "\\" ? ESCAPE.exec(run)?.[0] : undefined) ?? "";
    const [word, index] = [run.slice(escape.length), at + escape.length];
    if (!getOrCreate(verdicts, word, isGenerated)) return [];
    const prefix = escape ? "" : STRAY_START.exec(text.slice(Math.max(0, index - 16), index))?.[0];
    const span = { start: index - (prefix?.length ?? 0), end: index + word.length };
    if (prefix === undefined || STRAY_GOES_ON.test(text.slice(span.end, span.end + 2))) return [];
    const before = text.slice(Math.max(0, span.start - 100), span.start).replaceAll("u003c", "<");
    const key = KEY_BEFORE.exec(before)?.[1] ?? "";
    const isPublic = kindOfName(key) === "public" || CALL_ID.test(key);
    return isPublic && !(isLog && key === "id") ? [] : span;
  });
}

function isGenerated(word: string): boolean {
  return (
    word.length >= 14 &&
    word.length <= LONGEST_WORD &&
    /[A-Z]/.test(word) &&
    /[a-z]/.test(word) &&
    classify(word) === "random"
  );
}
