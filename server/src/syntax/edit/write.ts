// Between values and the literals that stand for them.
import { isDefined } from "../../base/collections";
import { isIdentifier, quote } from "../../base/path";
import {
  asString,
  boolValue,
  listValue,
  NULL,
  numberValue,
  objectValue,
  partsOf,
  stringValue,
  type Value,
} from "../../value/value";
import type { Expression } from "../syntax";

/** In most of a `.tf.json` file, a string is a template. */
export type Dialect = "native" | "json" | "json-template";

export interface Style {
  readonly dialect: Dialect;
  readonly multiline: boolean;
}

/** Undefined if any part has to be evaluated. */
export function constantOf(expression: Expression): Value | undefined {
  switch (expression.kind) {
    case "null":
      return NULL;
    case "bool":
      return boolValue(expression.text === "true");
    case "number":
      // A whole number keeps all its digits, and any other is spelled as a plan would.
      return numberValue(/^-?[1-9]\d*$/.test(expression.text) ? expression.text : Number(expression.text));
    case "string":
      return stringValue(expression.value);
    case "tuple": {
      const items = expression.items.map(constantOf);
      return items.every(isDefined) ? listValue(items) : undefined;
    }
    case "object": {
      const entries = expression.entries.map((entry) => {
        const key = keyOf(entry.key);
        const value = constantOf(entry.value);
        return key === undefined || !value ? undefined : ([key, value] as const);
      });
      return entries.every(isDefined) ? objectValue(entries) : undefined;
    }
    default:
      return undefined;
  }
}

export function keyOf(key: Expression): string | undefined {
  const value = constantOf(key);
  return value && asString(value);
}

/** Equal for equal values, whatever the order of their keys. */
export function fingerprint(value: Value): string {
  if (value.kind === "list") return `[${value.items.map(fingerprint).join()}]`;
  if (value.kind !== "object") return write(value, { dialect: "json", multiline: false });
  const entries = [...value.entries].map(([key, part]) => JSON.stringify(key) + fingerprint(part));
  return `{${entries.sort().join()}}`;
}

/** Code for a value with no secret, unknown or hidden part, with `\n` and two-space indents. */
export function write(value: Value, style: Style): string {
  if (value.kind === "string") return writeString(value.value, style.dialect);
  if (value.kind !== "list" && value.kind !== "object") return asString(value) ?? "null";
  const isList = value.kind === "list";
  const [opener, closer] = isList ? ["[", "]"] : ["{", "}"];
  const parts = partsOf(value).map(([step, part]) =>
    isList ? write(part, style) : writeEntry(`${step}`, part, style),
  );
  if (parts.length === 0) return opener + closer;
  if (!style.multiline || (isList && parts.length === 1 && !parts[0]?.includes("\n"))) {
    return isList ? `[${parts.join(", ")}]` : `{ ${parts.join(", ")} }`;
  }
  const isNative = style.dialect === "native";
  const lines = parts.join(isList || !isNative ? ",\n" : "\n") + (isList && isNative ? "," : "");
  return `${opener}\n  ${lines.replaceAll("\n", "\n  ")}\n${closer}`;
}

export function writeEntry(key: string, value: Value, style: Style, quotesKey = false): string {
  if (style.dialect !== "native") return `${writeString(key, style.dialect)}: ${write(value, style)}`;
  // A bare `for` would start a loop.
  return `${quotesKey || key === "for" || !isIdentifier(key) ? quote(key) : key} = ${write(value, style)}`;
}

export function escapeTemplate(text: string): string {
  return text.replace(/([$%])\{/g, "$1$1{");
}

function writeString(text: string, dialect: Dialect): string {
  if (dialect === "native") return quote(text);
  return JSON.stringify(dialect === "json" ? text : escapeTemplate(text));
}
