// The functions that spell a value as text, or a text in another alphabet.
import { ERROR, type Evaluated, makeString, sizeOf, UNKNOWN } from "../evaluated";
import { ANY } from "../types";
import { type Library, onText } from "./definition";
import { jsonOf } from "./encode-json";
import { yamlOf } from "./encode-yaml";

const BASE64 = /^[A-Za-z0-9+/]*={0,2}$/;
const UTF_8 = /^utf-8$/i;
const UTF_16LE = /^utf-16le$/i;

export const ENCODINGS: Library = {
  jsonencode: { parameters: [ANY], takesNull: true, apply: ([value = ERROR]) => makeString(jsonOf(value)) },
  yamlencode: {
    parameters: [ANY],
    takesNull: true,
    apply([value = ERROR], { scope }) {
      // Each level copies the text of those below it.
      const depth = "depth" in value.data ? value.data.depth : 0;
      const text = scope.budget.afford(sizeOf(value) * (depth + 8)) ? yamlOf(value) : undefined;
      return text === undefined ? UNKNOWN : makeString(text);
    },
  },
  base64encode: onText(1, (text) => Buffer.from(text).toString("base64")),
  base64decode: onText(1, (encoded) => decode(encoded, "utf8", ERROR)),
  textencodebase64: onText(2, (text, name) => {
    const encoding = encodingNamed(name);
    return encoding ? Buffer.from(text, encoding).toString("base64") : UNKNOWN;
  }),
  textdecodebase64: onText(2, (encoded, name) => {
    const encoding = encodingNamed(name);
    const text = encoding ? decode(encoded, encoding, UNKNOWN) : UNKNOWN;
    // Terraform takes a replacement character for a sign of bad input, and a lone surrogate becomes one.
    return typeof text === "string" && /[\ufffd\p{Surrogate}]/u.test(text) ? ERROR : text;
  }),
  urlencode: onText(1, (text) =>
    text.replace(/[^\w.~-]/gu, (character) => (character === " " ? "+" : escape(character))),
  ),
};

function encodingNamed(name: string): BufferEncoding | undefined {
  return UTF_8.test(name) ? "utf8" : UTF_16LE.test(name) ? "utf16le" : undefined;
}

/** `malformed` is the result for bytes that are no text in the encoding. */
function decode(encoded: string, encoding: BufferEncoding, malformed: Evaluated): string | Evaluated {
  const compact = encoded.replace(/[\r\n]/g, "");
  if (compact.length % 4 !== 0 || !BASE64.test(compact)) return ERROR;
  const bytes = Buffer.from(compact, "base64");
  const text = bytes.toString(encoding);
  return Buffer.from(text, encoding).equals(bytes) ? text : malformed;
}

function escape(character: string): string {
  return Buffer.from(character).toString("hex").toUpperCase().replace(/../g, "%$&");
}
