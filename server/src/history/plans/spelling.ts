import { asString, holds, type Value } from "../../value/value";

/** One text for all equal values, whatever the order of their keys. Undefined for one that the plan doesn't show. */
export function spellingOf(value: Value): string | undefined {
  return holds(value, ({ kind }) => kind === "hidden" || kind === "secret") ? undefined : spelled(value);
}

function spelled(value: Value): string {
  switch (value.kind) {
    case "string":
      return JSON.stringify(value.value);
    case "list":
      return `[${value.items.map(spelled).join()}]`;
    case "object": {
      // Plan text leaves out what is null, and a new version of a provider adds more of it.
      const entries = [...value.entries].filter(([, part]) => part.kind !== "null");
      return `{${entries
        .map(([key, part]) => `${JSON.stringify(key)}:${spelled(part)}`)
        .sort()
        .join()}}`;
    }
    default:
      return asString(value) ?? value.kind;
  }
}
