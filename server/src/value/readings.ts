import type { Layer } from "../base/layer";
import type { Span } from "../base/position";
import { once } from "../base/query";
import { encodedTextsIn } from "./base64";
import { unescapings, withoutFiller, withoutMargins } from "./encodings";

/** The ways in which to read one text. Each is made when first needed, and then serves every set of secrets. */
export class Readings {
  /** The text, then with its escapes resolved once, twice and so on. */
  readonly unescaped = once(() => unescapings(this.text));
  /** The first and the last of those without their margins, and then without filler too. */
  readonly loose = once(() => this.#unframed().map((unframed) => ({ unframed, bare: withoutFiller(unframed) })));
  /** The runs of base64 that encode text, each with the reading that it stands in. */
  readonly encoded = once(() => this.#unframed().slice(-1).flatMap(encodedIn));

  readonly #unframed = once(() => {
    const readings = this.unescaped();
    return [...new Set([readings[0], readings.at(-1) ?? readings[0]])].map(withoutMargins);
  });

  constructor(private readonly text: string) {}
}

interface Encoded extends Span {
  readonly outer: Layer;
  readonly inner: Readings;
}

function encodedIn(outer: Layer): Encoded[] {
  return encodedTextsIn(outer.text).map(({ start, end, decoded }) => ({
    start,
    end,
    outer,
    inner: new Readings(decoded),
  }));
}
