// Turns the diff of a JSON or multi-line string back into two strings, which differ where the real ones do.
import { asString, HIDDEN, stringValue, type Value } from "../../value/value";
import { type Placeholders, placeholderWords } from "./placeholders";
import type { Heredoc, Mark } from "./syntax";

export interface Sides {
  readonly remote: Value;
  readonly planned: Value;
}

/** `changed` is for strings that Terraform marks as changed in place. */
export function rebuildJson(documents: Sides, changed: boolean): Sides {
  const [remote, planned] = [toJson(documents.remote), toJson(documents.planned)];
  const layoutOnly = changed && remote !== undefined && remote === planned;
  return {
    remote: remote === undefined ? HIDDEN : stringValue(remote),
    planned: planned === undefined ? HIDDEN : stringValue(layoutOnly ? planned.replace(/^./, "$& ") : planned),
  };
}

/** Undefined when a part is missing, and may differ between the two sides. */
function toJson(value: Value): string | undefined {
  switch (value.kind) {
    case "string":
      return JSON.stringify(value.value);
    case "hidden":
      return value.id === undefined ? undefined : JSON.stringify(placeholderWords(value.id));
    case "list":
      return join("[", value.items.map(toJson), "]");
    case "object":
      return join("{", [...value.entries].map(toJsonMember), "}");
    default:
      return value.kind === "null" ? "null" : asString(value);
  }
}

function toJsonMember([key, item]: readonly [string, Value]): string | undefined {
  const json = toJson(item);
  return json && `${JSON.stringify(key)}:${json}`;
}

function join(open: string, parts: readonly (string | undefined)[], close: string): string | undefined {
  return parts.includes(undefined) ? undefined : open + parts.join(",") + close;
}

export function rebuildHeredoc({ lines, aligned }: Heredoc, changed: boolean, placeholders: Placeholders): Sides {
  const without = (mark: Mark): string =>
    lines.flatMap((line) => (changed && line.mark === mark ? [] : `${line.text}\n`)).join("");
  if (!changed) {
    // Only a changed string has marks, so here a dash is the text's own.
    const whole = stringValue(lines.map(({ mark, text }) => `${mark === " " ? "" : `${mark} `}${text}\n`).join(""));
    return { remote: whole, planned: whole };
  }
  const [remote, planned] = [without("+"), without("-")];
  // Terraform trims both strings before it compares their lines. With no line marked, they differ at an end.
  if (lines.every(({ mark }) => mark === " ")) {
    return { remote: stringValue(remote.slice(0, -1)), planned: stringValue(planned) };
  }
  // Lost indentation may have been the change, so each side ends in a line that the other lacks.
  const doubt = (): string => (aligned ? "" : `${placeholders.words()}\n`);
  return { remote: stringValue(remote + doubt()), planned: stringValue(planned + doubt()) };
}
