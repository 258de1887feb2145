// Most edits put one plain value in another's place. That needs no parse, however large the block around it is.
import type { Edit } from "../../base/edit";
import { textOf } from "../query";
import type { SourceFile } from "../syntax";
import { lineAt } from "./layout";

const KINDS = [/^\d+$/, /^(?:true|false)$/, /^"[\w .:/@+-]*"$/];
const BEFORE_VALUE = /^[ \t]*(?:[\w-]+|"[\w .:/-]+")[ \t]*=[ \t]*$/;

/** Whether each edit leaves a line `name = value` with a value of the same kind, and nothing after it to line up. */
export function arePlainSwaps(file: SourceFile, edits: readonly Edit[]): boolean {
  const isPlain = (edit: Edit): boolean => {
    const line = lineAt(file, edit.start);
    return (
      KINDS.some((kind) => kind.test(textOf(file, edit)) && kind.test(edit.newText)) &&
      edit.end === line.end &&
      BEFORE_VALUE.test(file.text.slice(line.start, edit.start))
    );
  };
  return file.syntax === "native" && file.errors.length === 0 && edits.every(isPlain);
}
