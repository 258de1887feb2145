// How one syntax writes values. `literal.ts` decides what is to change, and a notation makes the edits.
import type { Edit } from "../../base/edit";
import { contains, type Span } from "../../base/position";
import { holds, type Value } from "../../value/value";
import { textOf } from "../query";
import type { Expression, ObjectLiteral, SourceFile, Tuple } from "../syntax";
import { rewriteHeredoc } from "./heredoc";
import { fit, hasComments, indentAt, isHeredoc, isMultiline, replace } from "./layout";
import { splice } from "./splice";
import { type Dialect, write, writeEntry } from "./write";

/** A new item, or with a key, a new entry. */
export interface Addition {
  readonly key?: string;
  readonly value: Value;
}

/** What a collection is to hold: the indexes of the members that stay, in rising order, and new ones among them. */
export type Members = readonly (number | Addition)[];

export interface Notation {
  readonly file: SourceFile;
  /** Writes a value in the place of all of an expression. */
  rewrite(expression: Expression, value: Value): Edit[] | undefined;
  resize(collection: Tuple | ObjectLiteral, members: Members): Edit[] | undefined;
  /** False for a bare pair of brackets, which is better written anew. */
  hasLayout(collection: Tuple | ObjectLiteral): boolean;
  /** What moves when a list's items take each other's places. */
  itemsOf(tuple: Tuple): readonly Span[];
}

export function valuesIn(collection: Tuple | ObjectLiteral): readonly Expression[] {
  return collection.kind === "tuple" ? collection.items : collection.entries.map(({ value }) => value);
}

/** For HCL and JSON, in the dialect that holds at one place of the file. */
export class BracketNotation implements Notation {
  readonly #dialect: Dialect;

  constructor(
    readonly file: SourceFile,
    place: Span,
  ) {
    this.#dialect = dialectAt(file, place);
  }

  rewrite(expression: Expression, value: Value): Edit[] | undefined {
    const { file } = this;
    const inPlace = isHeredoc(expression) && value.kind === "string" && rewriteHeredoc(file, expression, value.value);
    if (inPlace) return [inPlace];
    if (hasComments(file, expression)) return undefined;
    const multiline =
      isMultiline(file, expression) || (file.lines.lineCount > 2 && holds(value, (part) => part.kind === "object"));
    const code = write(value, { dialect: this.#dialect, multiline });
    return [replace(file, expression, fit(file, code, indentAt(file, expression.start)))];
  }

  resize(collection: Tuple | ObjectLiteral, members: Members): Edit[] | undefined {
    const { file } = this;
    const multiline = valuesIn(collection).some((sibling) => !isHeredoc(sibling) && isMultiline(file, sibling));
    const style = { dialect: this.#dialect, multiline };
    const quotesKey = collection.kind === "object" && quotesKeys(file, collection);
    const codeOf = ({ key, value }: Addition): string =>
      key === undefined ? write(value, style) : writeEntry(key, value, style, quotesKey);
    const content = members.map((member) => (typeof member === "number" ? member : codeOf(member)));
    return splice(file, collection, collection.kind === "tuple" ? collection.items : collection.entries, content);
  }

  hasLayout(collection: Tuple | ObjectLiteral): boolean {
    return valuesIn(collection).length > 0 || isMultiline(this.file, collection);
  }

  itemsOf(tuple: Tuple): readonly Span[] {
    return tuple.items;
  }
}

function dialectAt(file: SourceFile, place: Span): Dialect {
  if (file.syntax === "native") return "native";
  const type = file.body.blocks.find((block) => contains(block.body, place))?.type.text;
  return type === undefined || type === "variable" || type === "terraform" ? "json" : "json-template";
}

function quotesKeys(file: SourceFile, { entries }: ObjectLiteral): boolean {
  return entries.length > 0 && entries.every((entry) => textOf(file, entry.key).startsWith('"'));
}
