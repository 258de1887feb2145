// The one way in for a plan file: its content picks the reader.
import { getBOMEncoding, TextDecoder } from "@exodus/bytes/encoding-lite.js";
import { type Chunks, decode } from "../base/decode";
import { isLocked } from "../base/git-crypt";
import { readEvents } from "./events";
import { Refusal } from "./json/fragment";
import { readPlanJson } from "./json/read";
import { scanStream, scanText } from "./json/scan";
import { jsonStart, OBJECT_START } from "./json/start";
import { MAX_JSON_SIZE, MAX_TEXT_SIZE } from "./limits";
import type { PlanDocument } from "./model";
import { mistaken, refused, tooLarge } from "./refusals";
import { HEAD_SIZE, sniff } from "./sniff";
import { readPlanText } from "./text/read";

/** Bad input gives a `problem`; only an error of `chunks` is thrown. No chunk is kept, so its buffer may be reused. */
export async function readPlanDocument(file: string, chunks: Chunks): Promise<PlanDocument> {
  const blocks = inBlocks(chunks);
  try {
    const { value: head } = await blocks.next();
    return head ? await readByContent(file, head, blocks) : mistaken(file, "empty");
  } catch (error) {
    if (error instanceof Refusal) return refused(file, error.message, error.position);
    throw error;
  } finally {
    await blocks.return(undefined);
  }
}

async function readByContent(file: string, head: Uint8Array, rest: AsyncIterable<Uint8Array>): Promise<PlanDocument> {
  if (isLocked(head)) return mistaken(file, "locked");
  const kind = sniff(head);
  if (kind === "binary-plan") return mistaken(file, kind);
  const isJson =
    kind === undefined ? OBJECT_START.test(decode(head)) : !["plan-text", "log", "event-stream"].includes(kind);
  if (isJson) return scanStream(readPlanJson(file), decoded(head, rest, MAX_JSON_SIZE));

  let text = "";
  for await (const piece of decoded(head, rest, MAX_TEXT_SIZE)) text += piece;
  if (text.trim() === "") return mistaken(file, "empty");
  if (kind === "event-stream") return readEvents(file, text);
  const document = readPlanText(file, text);
  // JSON may still follow many lines of a wrapper, or stand in a Markdown fence. A debug log stays a log.
  const holdsJson = document.plans.length === 0 && kind !== "log" && jsonStart(text) !== undefined;
  return holdsJson ? scanText(readPlanJson(file), text) : document;
}

/** The input in blocks of one size, so that the readers see the same however it was cut up. */
async function* inBlocks(chunks: Chunks): AsyncGenerator<Uint8Array, undefined> {
  const block = new Uint8Array(HEAD_SIZE);
  let filled = 0;
  for await (const chunk of chunks) {
    for (let at = 0; at < chunk.length;) {
      const part = chunk.subarray(at, at + block.length - filled);
      at += part.length;
      if (part.length === block.length) {
        yield part;
        continue;
      }
      block.set(part, filled);
      filled = (filled + part.length) % block.length;
      if (filled === 0) yield block;
    }
  }
  if (filled > 0) yield block.subarray(0, filled);
}

async function* decoded(head: Uint8Array, rest: AsyncIterable<Uint8Array>, limit: number): AsyncGenerator<string> {
  const decoder = new TextDecoder(getBOMEncoding(head) ?? "utf-8");
  let size = head.length;
  yield decoder.decode(head, { stream: true });
  for await (const block of rest) {
    size += block.length;
    if (size > limit) throw new Refusal(tooLarge(limit));
    yield decoder.decode(block, { stream: true });
  }
  yield decoder.decode();
}
