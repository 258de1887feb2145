// Literals that stand inside another: the text between a heredoc's interpolations, and code in a JSON string.
import type { Edit } from "../../base/edit";
import { jsonValueAt } from "../../syntax/edit/json";
import { indentAt, replace } from "../../syntax/edit/layout";
import { changedLines } from "../../syntax/edit/lines";
import { finish } from "../../syntax/edit/realign";
import { escapeTemplate, write } from "../../syntax/edit/write";
import { textOf } from "../../syntax/query";
import type { Expression, SourceFile, StringLiteral } from "../../syntax/syntax";
import { isOpaque } from "../../value/compare";
import { holds, type Value } from "../../value/value";

/** Lines may come and go. Each gets the indent that `<<-` takes off again. */
export function rewriteLines(file: SourceFile, stretch: StringLiteral, wanted: string): Edit[] | undefined {
  const written = textOf(file, stretch).split("\n");
  const old = escapeTemplate(stretch.value).split("\n");
  if (file.syntax !== "native" || written.length < 2 || written.length !== old.length) return undefined;
  const margins = written.map((line, index) => line.slice(0, line.length - (old[index]?.length ?? 0)));
  const indent = margins.find((_, index) => index > 0 && old[index]?.trim()) ?? indentAt(file, stretch.start);
  const lines = escapeTemplate(wanted).split("\n");
  const marginAt = (index: number): string | undefined => {
    if (index === 0) return margins[0];
    if (index === lines.length - 1) return margins.at(-1);
    return lines[index]?.trim() ? indent : "";
  };
  const text = lines.map((line, index) => (marginAt(index) ?? "") + line).join("\n");
  return finish(file, changedLines(file, stretch, text));
}

/** For a literal in the `${…}` of a `.tf.json` file, which is HCL with JSON's escapes. */
export function rewriteInJsonString(file: SourceFile, literal: Expression, wanted: Value): Edit[] | undefined {
  if (file.syntax !== "json" || jsonValueAt(file, literal)) return undefined;
  if (holds(wanted, (part) => part.kind === "secret" || isOpaque(part))) return undefined;
  const code = write(wanted, { dialect: "native", multiline: false });
  return finish(file, [replace(file, literal, JSON.stringify(code).slice(1, -1))]);
}
