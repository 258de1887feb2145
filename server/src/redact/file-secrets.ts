// The secrets to look for in one file: those of its root module, and those that the file gives away itself.
import { copyOf } from "../base/copy";
import { filterSecrets } from "../detect/known/filter";
import { type Copy, type Leaf, Masker } from "../value/masker";
import { Readings } from "../value/readings";
import { stringValue } from "../value/value";
import { NotRedactable } from "./refusal";

type Known = Pick<Masker<unknown>, "copiesAmong" | "longest">;

/** In characters. It is room for a quarter of a million tokens, and keeps their spellings within a few hundred MB. */
const BUDGET = 32_000_000;
/** What a secret costs beyond its length. */
const OVERHEAD = 100;
const TOO_MANY =
  "The file holds more different secrets than can be kept in memory, so copies of some would stay. Redact it in parts.";

export class FileSecrets {
  readonly #own = new Masker<true>(filterSecrets);
  readonly #all: readonly Known[];
  readonly #learned = new Set<string>();
  #budget: number;

  constructor(known: readonly Known[], budget = BUDGET) {
    this.#all = [this.#own, ...known];
    this.#budget = budget;
  }

  get longest(): number {
    return this.#all.reduce((most, { longest }) => Math.max(most, longest), 0);
  }

  /** From now on, every copy of it is found. */
  learn(secret: string): void {
    if (!this.#learned.has(secret)) this.#add({ text: secret, name: "", isMember: false }, secret);
  }

  /** Learns only what would tell, such as a generated word, and not an ordinary one. */
  learnIfTelling(text: string, name: string): void {
    const key = `${name}\0${text}`;
    if (!this.#learned.has(key)) this.#add({ text, name, isMember: true }, key);
  }

  has(text: string): boolean {
    return this.#learned.has(text);
  }

  copiesIn(text: string): Copy<unknown>[] {
    return this.copiesAmong(new Readings(text));
  }

  copiesAmong(readings: Readings): Copy<unknown>[] {
    return this.#all.flatMap((secrets) => secrets.copiesAmong(readings));
  }

  #add({ text, name, isMember }: Leaf, key: string): void {
    this.#budget -= text.length + OVERHEAD;
    if (this.#budget < 0) throw new NotRedactable(TOO_MANY);
    const own = copyOf(text);
    this.#learned.add(key === text ? own : copyOf(key));
    this.#own.add(stringValue(own), name, true, isMember);
  }
}
