import { SENSITIVE } from "./secret";
import { asString, type Value } from "./value";

/** One line for a message. It is never shortened here: a cut secret would slip past the output mask, which cuts last. */
export function show(value: Value): string {
  switch (value.kind) {
    case "string":
      return JSON.stringify(value.value);
    case "list":
      return `[${value.items.map(show).join(", ")}]`;
    case "object": {
      const entries = [...value.entries].map(([key, item]) => `${key} = ${show(item)}`);
      return entries.length === 0 ? "{}" : `{ ${entries.join(", ")} }`;
    }
    case "unknown":
      return "(known after apply)";
    case "hidden":
      return "(not shown)";
    case "secret":
      return SENSITIVE;
    default:
      return asString(value) ?? "null";
  }
}
