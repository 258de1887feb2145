import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";

/** The bytes of a file or a stream, in pieces. */
export type Chunks = Iterable<Uint8Array> | AsyncIterable<Uint8Array>;

/** UTF-8, unless a byte order mark says UTF-16. The mark is dropped, as editors drop it. */
export function decode(bytes: Uint8Array): string {
  return legacyHookDecode(bytes, "utf-8");
}

/** The mark that `decode` drops from bytes that start so. Undefined for UTF-16. */
export function markOf(start: Uint8Array = new Uint8Array()): "" | "\uFEFF" | undefined {
  if (start[0] === 0xfe || start[0] === 0xff) return undefined;
  return start[0] === 0xef && start[1] === 0xbb && start[2] === 0xbf ? "\uFEFF" : "";
}
