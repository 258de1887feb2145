/**
 * A message that keeps our words apart from the user's. The gate masks and shortens the user's part, and each output
 * format escapes it, so that a name or a value can never act as Markdown or as a terminal command.
 */
export type Text = readonly Fragment[];

export interface Fragment {
  readonly kind: "prose" | "code";
  readonly text: string;
}

/** An interpolated string becomes code, a number becomes prose, and another `Text` is spliced in. */
export function text(words: TemplateStringsArray, ...values: readonly (string | number | Text)[]): Text {
  return words.flatMap((part, index) => {
    const value = values[index] ?? [];
    if (typeof value === "string") return [...prose(part), { kind: "code", text: value }];
    return [...prose(part), ...(typeof value === "number" ? prose(String(value)) : value)];
  });
}

/** For words of our own that come from a table or a condition. Never for the user's. */
export function prose(words: string): Text {
  return words === "" ? [] : [{ kind: "prose", text: words }];
}

/** Joins sentences with spaces, and skips those that don't apply. */
export function sentences(...parts: readonly (Text | false | undefined)[]): Text {
  const present = parts.filter((part): part is Text => Array.isArray(part) && part.length > 0);
  return present.flatMap((part, index) => (index === 0 ? part : [...prose(" "), ...part]));
}

/** `a`, `b` and `c`. A long list ends in a count. */
export function listOf(names: readonly string[], most = 3): Text {
  const items = names.slice(0, most).map((name) => text`${name}`);
  if (names.length > most) items.push(text`${names.length - most} more`);
  const separator = (index: number): string => (index === items.length - 1 ? " and " : ", ");
  return items.flatMap((item, index) => (index === 0 ? item : [...prose(separator(index)), ...item]));
}

export function counted(count: number, noun: string): Text {
  return prose(`${count} ${noun}${count === 1 ? "" : "s"}`);
}

export function plainText(message: Text): string {
  return message.map((fragment) => (fragment.kind === "code" ? `\`${fragment.text}\`` : fragment.text)).join("");
}
