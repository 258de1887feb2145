import { goJsonString } from "../base/escape";
import { fromPlain, partsOf, type Value } from "./value";

/** A number that a double would round, or nesting so deep that walking it would overflow the stack. */
const UNSAFE = /[:,[]\s*-?\d{16}|(?:[[{][^[\]{}]*){200}/;
const STRING = /"[^"\\]*(?:\\.[^"\\]*)*"/g;

/** The object or the list that a string holds as JSON. */
export function decodeJson(value: Value): Value | undefined {
  if (value.kind !== "string" || !/^\s*[[{]/.test(value.value)) return undefined;
  try {
    const document: unknown = JSON.parse(value.value);
    const isUnsafe = UNSAFE.test(value.value) && UNSAFE.test(value.value.replace(STRING, ""));
    return isUnsafe ? undefined : fromPlain(document);
  } catch {
    return undefined;
  }
}

/** As Terraform's `jsonencode` writes it: compact, with sorted keys, and safe for HTML. */
export function encodeJson(value: Value): string {
  if (value.kind === "list") return `[${value.items.map(encodeJson).join()}]`;
  if (value.kind === "number") return value.digits;
  if (value.kind === "bool") return String(value.value);
  if (value.kind === "string") return goJsonString(value.value);
  if (value.kind !== "object") return "null";
  const entries = partsOf(value).sort(([a], [b]) => (a < b ? -1 : 1));
  return `{${entries.map(([key, part]) => `${goJsonString(String(key))}:${encodeJson(part)}`).join()}}`;
}
