import { Layer } from "../base/layer";
import type { Span } from "../base/position";
import { StringFinder } from "../base/string-finder";
import { base64RunAround, base64Spellings } from "./base64";
import { type Reach, reachOf, standsAlone } from "./chance";
import { unescapings, withoutFiller } from "./encodings";
import { Readings } from "./readings";
import { reveal } from "./secret";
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

interface Spelling<Origin> {
  readonly origin: Origin;
  readonly reach: Reach;
}

const SHORT_STRING = /(?<![\w\]]\[)"([^"\s]{1,3})"/g;
/** A Kubernetes Secret holds a registry login in base64, inside JSON in base64. */
const DEEPEST_BASE64 = 3;
/** With less than this left of it, a secret that is mostly quotes and spaces would be found everywhere. */
const SHORTEST_WITHOUT_FILLER = 6;

/** Knows a set of secrets, and says where a text repeats one, in any encoding. It never says what they are. */
export class Masker<Origin> {
  /** The length of the longest secret, before any encoding. */
  longest = 0;
  readonly #filterSecrets: Sift;
  readonly #isNeverAName: (leaf: Leaf) => boolean;
  /** Each secret, and how far it reaches. */
  readonly #seen = new Map<string, Reach>();
  readonly #short = new Map<string, Origin>();
  #exact?: StringFinder<Spelling<Origin>>;
  /** The same without filler, for text that is quoted or wrapped. */
  #loose?: StringFinder<Spelling<Origin>>;

  constructor(filterSecrets: Sift, isNeverAName: (leaf: Leaf) => boolean = () => false) {
    this.#filterSecrets = filterSecrets;
    this.#isNeverAName = isNeverAName;
  }

  /** `name` is that of the attribute or variable that holds the secret. */
  add(secret: Value, name: string, origin: Origin, isMember = false): void {
    for (const leaf of leavesOf(secret, name, isMember)) {
      for (const string of this.#filterSecrets(leaf))
        this.#index(string, origin, reachOf(string, this.#isNeverAName(leaf)));
    }
  }

  /** They may overlap. A copy that is wrapped comes as one for each of its lines. */
  copiesIn(text: string): Copy<Origin>[] {
    return this.copiesAmong(new Readings(text));
  }

  /** The same, for a text that is searched for several sets of secrets. */
  copiesAmong(readings: Readings): Copy<Origin>[] {
    if (this.#seen.size === 0) return [];
    const copies = this.#copiesAmong(readings, DEEPEST_BASE64);
    return copies.length < 2
      ? copies
      : [...new Map(copies.map((copy) => [`${copy.start} ${copy.end}`, copy])).values()];
  }

  #copiesAmong(readings: Readings, depth: number): Copy<Origin>[] {
    return [
      ...readings.loose().flatMap(({ unframed, bare }) => this.#looseCopiesIn(unframed, bare)),
      ...(depth > 0 ? this.#encodedCopiesAmong(readings, depth) : []),
      ...readings.unescaped().flatMap((layer) => this.#exactCopiesIn(layer)),
    ];
  }

  #exactCopiesIn(layer: Layer): Copy<Origin>[] {
    const { text } = layer;
    const copies = [...standing(text, this.#exact?.find(text) ?? []), ...this.#shortCopiesIn(text)];
    return copies.map((copy) => ({ ...copy, ...layer.original(copy) }));
  }

  #looseCopiesIn(layer: Layer, bare: Layer): Copy<Origin>[] {
    const found = this.#loose?.find(bare.text) ?? [];
    if (found.length === 0) return [];
    // The way back from `bare` is costly to work out, and no copy needs it unless filler lies inside one.
    const unbroken = bare === layer ? found : (this.#loose?.find(layer.text) ?? []);
    const spread =
      unbroken.length === found.length ? unbroken : found.map((match) => ({ ...match, ...bare.outward(match) }));
    return standing(layer.text, spread).flatMap((copy) => byLine(copy, layer));
  }

  /** What base64 holds may be escaped, or be base64 again, which no spelling foresees. */
  #encodedCopiesAmong(readings: Readings, depth: number): Copy<Origin>[] {
    return readings.encoded().flatMap(({ start, end, outer, inner }) => {
      const copy = this.#copiesAmong(inner, depth - 1)[0];
      return copy ? byLine({ ...copy, start, end }, outer) : [];
    });
  }

  #shortCopiesIn(text: string): Copy<Origin>[] {
    if (this.#short.size === 0) return [];
    return [...text.matchAll(SHORT_STRING)].flatMap(({ 0: quoted, 1: content = "", index }) => {
      const origin = this.#short.get(content);
      return origin === undefined
        ? []
        : { start: index + 1, end: index + quoted.length - 1, origin, mayBeChance: true };
    });
  }

  #index(secret: string, origin: Origin, reach: Reach): void {
    const earlier = this.#seen.get(secret);
    if (earlier === reach || earlier === "key") return;
    this.#seen.set(secret, reach);
    this.longest = Math.max(this.longest, secret.length);
    if (secret.length < 4) this.#short.set(secret, origin);
    // A secret may hold what looks like an escape, and decoding the text resolves that too.
    for (const { text } of unescapings(secret)) this.#spell(text, { origin, reach });
    if (reach === "value") this.#spell(Buffer.from(secret).toString("base64"), { origin, reach });
    else for (const spelling of base64Spellings(secret)) this.#spell(spelling, { origin, reach: "base64" });
  }

  #spell(text: string, spelling: Spelling<Origin>): void {
    (this.#exact ??= new StringFinder()).add(text, spelling);
    const bare = withoutFiller(new Layer(text)).text;
    // An ordinary word is never wrapped, and two other words may add up to it.
    const mayBeSpread = bare !== text || spelling.reach === "anywhere" || spelling.reach === "base64";
    if (mayBeSpread && bare.length >= SHORTEST_WITHOUT_FILLER) (this.#loose ??= new StringFinder()).add(bare, spelling);
  }
}

function leavesOf(secret: Value, name: string, isMember: boolean): Leaf[] {
  const value = reveal(secret);
  const text = value.kind === "bool" ? undefined : asString(value);
  if (text) return [{ text, name, isMember }];
  return partsOf(value).flatMap(([step, part]) => leavesOf(part, typeof step === "string" ? step : name, true));
}

/** The matches that their surroundings allow to be copies. */
function standing<Origin>(text: string, matches: readonly (Span & { label: Spelling<Origin> })[]): Copy<Origin>[] {
  const copies: Copy<Origin>[] = [];
  let encodedUpTo = 0;
  for (const { start, end, label } of matches) {
    const { origin, reach } = label;
    if (reach === "base64" && end > encodedUpTo) {
      const run = base64RunAround(text, { start, end });
      encodedUpTo = run.end;
      copies.push({ ...run, origin, mayBeChance: false });
    } else if (reach === "anywhere" || (reach !== "base64" && standsAlone(text, start, end, reach))) {
      copies.push({ start, end, origin, mayBeChance: reach !== "anywhere" });
    }
  }
  return copies;
}

/** In the text itself, a margin lies between the lines, and it is no part of the copy. */
function byLine<Origin>(copy: Copy<Origin>, layer: Layer): Copy<Origin>[] {
  return [...layer.text.slice(copy.start, copy.end).matchAll(/[^\r\n]+/g)].map(({ 0: line, index }) => {
    const start = copy.start + index;
    return { ...copy, ...layer.original({ start, end: start + line.length }) };
  });
}
