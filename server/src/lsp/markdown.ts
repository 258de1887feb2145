// Markdown in which the user's text stays text.
import type { Text } from "../base/text";

export function markdown(message: Text): string {
  return message.map(({ kind, text }) => (kind === "code" ? codeSpan(text) : escaped(text))).join("");
}

export function codeSpan(text: string): string {
  const fence = fenceFor(text, 1);
  const pad = /^`|`$|^$/.test(text) ? " " : "";
  return fence + pad + text.replace(/[\r\n]+/g, " ") + pad + fence;
}

export function codeBlock(text: string, language: string): string {
  const fence = fenceFor(text, 3);
  return `${fence}${language}\n${text}\n${fence}`;
}

export function paragraphs(...parts: readonly (string | false | undefined)[]): string {
  return parts.filter(Boolean).join("\n\n");
}

/** Our own prose may hold code spans and links, but nothing else that is markup. */
function escaped(prose: string): string {
  return prose.replace(/`[^`]*`|https:\/\/[\w./#-]+|([\\`*_[\]<>~&])/g, (match, mark?: string) =>
    mark ? `\\${mark}` : match,
  );
}

function fenceFor(text: string, least: number): string {
  return "`".repeat((text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), least));
}
