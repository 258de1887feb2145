import { asString, holds, type Value } from "../../value/value";

/** One text for all equal values, whatever the order of their keys. Undefined for one that the plan doesn't show. */
export function spellingOf(value: Value): string | undefined {
  const isShown = !holds(value, ({ kind }) => kind === "hidden" || kind === "secret");
  return isShown ? spelled(value, ({ kind }) => kind === "null") : undefined;
}

/** The same for a value that is shown, as plan text would have it: that often draws an empty string as null. */
export function spellingInText(value: Value): string {
  return spelled(value, (part) => part.kind === "null" || asString(part) === "");
}

function spelled(value: Value, isNull: (part: Value) => boolean): string {
  if (isNull(value)) return "null";
  switch (value.kind) {
    case "string":
      return JSON.stringify(value.value);
    case "list":
      return `[${value.items.map((item) => spelled(item, isNull)).join()}]`;
    case "object": {
      // A new version of a provider adds attributes that are null.
      const entries = [...value.entries].filter(([, part]) => !isNull(part));
      const members = entries.map(([key, part]) => `${JSON.stringify(key)}:${spelled(part, isNull)}`);
      return `{${members.sort().join()}}`;
    }
    default:
      return asString(value) ?? value.kind;
  }
}
