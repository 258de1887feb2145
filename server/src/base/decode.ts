import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";

/** The bytes of a file or a stream, in pieces. */
export type Chunks = Iterable<Uint8Array> | AsyncIterable<Uint8Array>;

/** UTF-8, unless a byte order mark says UTF-16. The mark is dropped, as editors drop it. */
export function decode(bytes: Uint8Array): string {
  return legacyHookDecode(bytes, "utf-8");
}
