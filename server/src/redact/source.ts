// The text of a file that is read several times, and must be the same text each time.
import { createHash } from "node:crypto";
import type { Chunks } from "../base/decode";
import { type Codec, codecOf } from "./codec";
import { NotRedactable } from "./refusal";

const BLOCK_SIZE = 256 * 1024;
/** A crash or a rotation leaves a run of zeros in a log, which counts as one. */
const CONTROL = String.raw`(?:[\x01-\x06\x0e-\x1a]|\0(?!\0))`;
/** How gzip starts, or a cluster of the control characters that text has no use for. One alone hides nothing. */
const BINARY = new RegExp(String.raw`\x1f\udc8b|${CONTROL}(?:[^]{0,15}?${CONTROL}){3}`);

const COMPRESSED =
  "This file is compressed, so its secrets can't be replaced. For a saved plan, redact the output of: terraform show -json FILE";
const NO_TEXT = "The file holds binary or compressed data, or mixes encodings, so its secrets can't be replaced.";
const CHANGED = "The file changed while it was being read. Redact it once it is written.";

export class Source {
  readonly #open: () => Chunks;
  #codec: Codec | undefined;
  /** Of the first whole reading. */
  #blocks: readonly Fingerprint[] | undefined;

  constructor(open: () => Chunks) {
    this.#open = open;
  }

  /** What is added to the file after the first whole reading is left out, since it was never searched. */
  async *read(): AsyncGenerator<string> {
    let held: Buffer = Buffer.alloc(0);
    let line = 1;
    for await (const block of this.#blocks ? this.#readAgain(this.#blocks) : this.#readFirst()) {
      const isStart = !this.#codec;
      const codec = (this.#codec ??= codecOf(block));
      const bytes = Buffer.concat([held, block]);
      held = bytes.subarray(codec.complete(bytes));
      const text = codec.decode(bytes.subarray(0, bytes.length - held.length));
      if (isStart && /^(?:PK\p{Cc}{2}|\p{Cc}\udc8b)/u.test(text)) throw new NotRedactable(COMPRESSED);
      if (!this.#blocks) line = checked(text, line, codec.isMixed(bytes));
      yield text;
    }
    if (this.#codec) yield this.#codec.decode(held);
  }

  async head(): Promise<string> {
    for await (const text of this.read()) return text;
    return "";
  }

  /** In the encoding that the file has. */
  encode(text: string): Uint8Array {
    return this.#codec?.encode(text) ?? Buffer.from(text);
  }

  async *#readFirst(): AsyncGenerator<Buffer> {
    const blocks: Fingerprint[] = [];
    for await (const block of inBlocks(this.#open())) {
      blocks.push({ length: block.length, digest: summaryOf(block) });
      yield block;
    }
    this.#blocks = blocks;
  }

  async *#readAgain(blocks: readonly Fingerprint[]): AsyncGenerator<Buffer> {
    let index = 0;
    for await (const block of inBlocks(this.#open())) {
      const first = blocks[index++];
      if (!first) return;
      const same = block.subarray(0, first.length);
      if (summaryOf(same) !== first.digest) throw new NotRedactable(CHANGED);
      yield same;
    }
    if (index < blocks.length) throw new NotRedactable(CHANGED);
  }
}

/** Gives the line that the text ends in, from the one that it starts in. */
function checked(text: string, firstLine: number, isMixed: boolean): number {
  const binary = text.search(BINARY);
  const line = firstLine + text.slice(0, binary === -1 ? undefined : binary).split("\n").length - 1;
  if (binary !== -1) throw new NotRedactable(NO_TEXT, line);
  if (isMixed) throw new NotRedactable(NO_TEXT);
  return line;
}

interface Fingerprint {
  readonly length: number;
  readonly digest: string;
}

function summaryOf(block: Buffer): string {
  return createHash("sha256").update(block).digest("base64");
}

/** Each block overwrites the last. */
async function* inBlocks(chunks: Chunks): AsyncGenerator<Buffer> {
  const block = Buffer.alloc(BLOCK_SIZE);
  let filled = 0;
  for await (const chunk of chunks) {
    for (let at = 0; at < chunk.length;) {
      const part = chunk.subarray(at, at + BLOCK_SIZE - filled);
      block.set(part, filled);
      at += part.length;
      filled = (filled + part.length) % BLOCK_SIZE;
      if (filled === 0) yield block;
    }
  }
  if (filled > 0) yield block.subarray(0, filled);
}
