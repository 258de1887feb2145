import { createHmac } from "node:crypto";
import type { Span } from "../base/position";
import { merged, replaceSpans } from "../detect/replace";

/** Gives one secret one placeholder, and counts what it replaces. */
export class Placeholders {
  count = 0;
  readonly #salt: Uint8Array;

  /** The salt must be random, and must not be kept. */
  constructor(salt: Uint8Array) {
    this.#salt = salt;
  }

  replace(secret: string, isNumber?: boolean): string {
    this.count++;
    return this.#for(secret, isNumber);
  }

  /** A secret of several lines keeps its line breaks, and counts once. */
  replaceIn(text: string, spans: readonly Span[]): string {
    const apart = merged(spans);
    this.count += apart.length;
    return replaceSpans(text, apart, (secret) => this.#for(secret));
  }

  /** Digits for digits, so that a number in JSON stays one. */
  #for(secret: string, isNumber = /^-?[\d.]+$/.test(secret)): string {
    const digest = createHmac("sha256", this.#salt).update(secret).digest("hex").slice(0, 12);
    return isNumber ? `9${String(parseInt(digest, 16)).padStart(15, "0").slice(1)}` : `REDACTED-${digest}`;
  }
}
