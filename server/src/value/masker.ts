import type { Span } from "../base/position";
import { StringFinder } from "../base/string-finder";
import { reveal } from "./secret";
import { base64Spellings, escapedSpellings } from "./spellings";
import { asString, partsOf, type Value } from "./value";

/** One string of a sensitive value. `isMember` says that the mark is on a collection around it. */
export interface Leaf {
  readonly text: string;
  readonly name: string;
  readonly isMember: boolean;
}

/** Picks from a leaf the strings that would give it away. A marked object has many that wouldn't, such as "tcp". */
export type Sift = (leaf: Leaf) => readonly string[];

export interface Copy<Origin> extends Span {
  readonly origin: Origin;
  /** The secret is short or reads as ordinary words, so this may be no copy of it. */
  readonly mayBeChance: boolean;
}

/** Where a spelling counts as a copy. The more ordinary a secret looks, the more its surroundings must say. */
type Reach = "anywhere" | "base64" | "word" | "value";

const OPENS_VALUE = /(?:["']|[=:] ?)$/;
const BASE64_UNIT = /[\w+/-]/;
const BASE64_REST = /[\w+/-]*={0,2}/y;
const SHORT_STRING = /(?<![\w\]]\[)"([^"\s]{1,3})"/g;

/** Knows a set of secrets, and says where a text repeats one, in any spelling. It never says what they are. */
export class Masker<Origin> {
  readonly #sift: Sift;
  readonly #seen = new Set<string>();
  readonly #short = new Map<string, Origin>();
  #finder?: StringFinder<{ readonly origin: Origin; readonly reach: Reach }>;

  constructor(sift: Sift) {
    this.#sift = sift;
  }

  /** `name` is that of the attribute or variable that holds the secret. */
  add(secret: Value, name: string, origin: Origin, isMember = false): void {
    const value = reveal(secret);
    for (const [step, part] of partsOf(value)) this.add(part, typeof step === "string" ? step : name, origin, true);
    const text = value.kind === "bool" ? undefined : asString(value);
    if (text) for (const string of this.#sift({ text, name, isMember })) this.#index(string, origin);
  }

  /** They may overlap. */
  copiesIn(text: string): Copy<Origin>[] {
    const copies: Copy<Origin>[] = [];
    let encodedUpTo = 0;
    for (const { start, end, label } of this.#finder?.find(text) ?? []) {
      const { origin, reach } = label;
      if (reach === "base64" && end > encodedUpTo) {
        const run = base64RunAround(text, start, end);
        encodedUpTo = run.end;
        copies.push({ ...run, origin, mayBeChance: false });
      } else if (reach === "anywhere" || (reach !== "base64" && standsAlone(text, start, end, reach))) {
        copies.push({ start, end, origin, mayBeChance: reach !== "anywhere" });
      }
    }
    return this.#short.size === 0 ? copies : [...copies, ...this.#shortCopiesIn(text)];
  }

  #shortCopiesIn(text: string): Copy<Origin>[] {
    return [...text.matchAll(SHORT_STRING)].flatMap(({ 0: quoted, 1: content = "", index }) => {
      const origin = this.#short.get(content);
      return origin === undefined
        ? []
        : { start: index + 1, end: index + quoted.length - 1, origin, mayBeChance: true };
    });
  }

  #index(string: string, origin: Origin): void {
    if (this.#seen.has(string)) return;
    this.#seen.add(string);
    if (string.length < 4) this.#short.set(string, origin);
    const finder = (this.#finder ??= new StringFinder());
    const plain = { origin, reach: reachOf(string) };
    const encoded = { origin, reach: "base64" } as const;
    for (const spelling of escapedSpellings(string)) finder.add(spelling, plain);
    if (plain.reach === "value") finder.add(Buffer.from(string).toString("base64"), plain);
    else for (const spelling of base64Spellings(string)) finder.add(spelling, encoded);
  }
}

function reachOf(secret: string): Reach {
  if (secret.length < 6 || /^(?:[A-Z]?[a-z]{1,11}|\d{1,9})$/.test(secret)) return "value";
  return secret.length < 8 || /^[a-z]{1,12}(?:[-_./ ](?:[a-z]{1,12}|\d{1,2})){1,4}$/.test(secret) ? "word" : "anywhere";
}

/** Not as a piece of a longer name, an address or a path. */
function standsAlone(text: string, start: number, end: number, reach: Reach): boolean {
  const before = text.slice(Math.max(0, start - 4), start);
  const isJoinedBefore = /(?:[\p{L}\p{N}_](?:[./-]|\[")?)(?<!\\[nrt])$/u.test(before);
  if (isJoinedBefore || /^[./-]?[\p{L}\p{N}_]/u.test(text.slice(end, end + 2))) return false;
  return reach === "word" || OPENS_VALUE.test(before);
}

/** The characters at the edges of an encoded secret hold bits of it, so the whole run goes. */
function base64RunAround(text: string, from: number, to: number): Span {
  let start = from;
  while (start > 0 && BASE64_UNIT.test(text.charAt(start - 1)) && text[start - 2] !== "\\") start--;
  BASE64_REST.lastIndex = to;
  return { start, end: to + (BASE64_REST.exec(text)?.[0].length ?? 0) };
}
