import type { Span } from "./position";

/** Strings are indexed by a hash of this many first units. */
const WINDOW = 4;
const BITS_PER_UNIT = 6;
const UNIT_MASK = (1 << BITS_PER_UNIT) - 1;
const HASHES = 1 << (WINDOW * BITS_PER_UNIT);
/** Up to this many strings, a native search for each is faster than one pass of ours. */
const FEW = 16;

type Occurrence<Label> = Span & { readonly label: Label };

const roll = (hash: number, unit: number): number => ((hash << BITS_PER_UNIT) | (unit & UNIT_MASK)) & (HASHES - 1);
const bitOf = (hash: number): number => 1 << (hash & 7);

/** Finds any of many strings in one pass. The cost grows with how many lengths they have, not with their number. */
export class StringFinder<Label> {
  readonly #labels = new Map<string, Label>();
  readonly #lengths = new Map<number, readonly number[]>();
  /** A bit for each hash. It rules out most positions faster than the map could. */
  readonly #isUsed = new Uint8Array(HASHES / 8);
  /** Tokens of one issuer all start alike. These rule out a length without reading that much of the text. */
  readonly #endings = new Set<number>();

  /** The first label of a string stays. A string under four units long is not indexed. */
  add(string: string, label: Label): void {
    if (string.length < WINDOW || this.#labels.has(string)) return;
    const hash = hashAt(string, 0);
    this.#endings.add(endingOf(string, 0, string.length));
    this.#labels.set(string, label);
    this.#isUsed[hash >>> 3] = (this.#isUsed[hash >>> 3] ?? 0) | bitOf(hash);
    const lengths = this.#lengths.get(hash) ?? [];
    if (!lengths.includes(string.length)) this.#lengths.set(hash, lengths.concat(string.length));
  }

  /** Every occurrence, overlapping ones too. */
  find(text: string): Occurrence<Label>[] {
    return this.#labels.size <= FEW ? this.#findEach(text) : this.#findAtOnce(text);
  }

  #findEach(text: string): Occurrence<Label>[] {
    const found = [];
    for (const [string, label] of this.#labels) {
      for (let start = -1; (start = text.indexOf(string, start + 1)) !== -1;)
        found.push({ start, end: start + string.length, label });
    }
    return found.sort((one, other) => one.start - other.start);
  }

  #findAtOnce(text: string): Occurrence<Label>[] {
    const found = [];
    for (let start = -1; (start = nextCandidate(text, start + 1, this.#isUsed)) !== -1;) {
      for (const length of this.#lengths.get(hashAt(text, start)) ?? []) {
        const end = start + length;
        const mayFit = end <= text.length && this.#endings.has(endingOf(text, start, end));
        const label = mayFit ? this.#labels.get(text.slice(start, end)) : undefined;
        if (label !== undefined) found.push({ start, end, label });
      }
    }
    return found;
  }
}

/** Nearly all the time goes here, and V8 makes the best of a loop that stands alone. */
function nextCandidate(text: string, from: number, isUsed: Uint8Array): number {
  for (let at = from, hash = 0; at < text.length; at++) {
    hash = roll(hash, text.charCodeAt(at));
    if (((isUsed[hash >>> 3] ?? 0) & bitOf(hash)) !== 0 && at + 1 - WINDOW >= from) return at + 1 - WINDOW;
  }
  return -1;
}

function hashAt(text: string, start: number): number {
  let hash = 0;
  for (let at = start; at < start + WINDOW; at++) hash = roll(hash, text.charCodeAt(at));
  return hash;
}

function endingOf(text: string, start: number, end: number): number {
  return hashAt(text, end - WINDOW) ^ (end - start);
}
