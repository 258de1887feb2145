// Edits to YAML, in block style and in flow style.
import type { Edit } from "../../base/edit";
import { contains, type Span } from "../../base/position";
import { listValue, objectValue, type Value } from "../../value/value";
import type { Collection, Document } from "../documents/document";
import { textOf } from "../query";
import type { Expression, ObjectLiteral, Tuple } from "../syntax";
import { hasComments, indentAt, insert, lineAt, lineEnding, replace, skipSpacesBack, startsLine } from "./layout";
import { changedLines } from "./lines";
import { type Addition, type Members, type Notation, valuesIn } from "./notation";
import { slotsOf } from "./slots";
import { splice, stretchesOf } from "./splice";
import { UNPRINTABLE, writeBlockMember, writeFlow, writeFlowMember } from "./write-yaml";

/** The first key that has a block under it, and that block's further indent. */
const NESTED_BLOCK = /^\w[^\n:]*:[ \t]*\r?\n( +)\S/m;
const LITERAL_HEADER = /^\|(-?)(?:[ \t][^\n]*|\r)?\n/;

export class YamlNotation implements Notation {
  constructor(readonly file: Document) {}

  rewrite(expression: Expression, value: Value): Edit[] | undefined {
    const { file } = this;
    const inPlace = value.kind === "string" && this.#rewriteLiteralBlock(expression, value.value);
    if (inPlace) return inPlace;
    if (hasComments(file, expression)) return undefined;
    const code = writeFlow(value, { isInFlow: this.#isInFlow(expression), like: textOf(file, expression) });
    if (expression.start === expression.end) return [this.#fillIn(expression.start, code)];
    const start = this.#isBlock(expression) ? this.#endOfCodeBefore(expression.start) : 0;
    if (start === 0) return [replace(file, expression, code)];
    // A block may stand right under its key, where brackets can't.
    const hasComment = hasComments(file, { start: lineAt(file, start).start, end: expression.start });
    return [hasComment ? replace(file, expression, `  ${code}`) : replace(file, { ...expression, start }, ` ${code}`)];
  }

  resize(expression: Tuple | ObjectLiteral, members: Members): Edit[] | undefined {
    const collection = this.file.collections?.get(expression);
    if (!collection) return undefined;
    const values = valuesIn(expression);
    const { first, isFlow } = collection;
    const indexes = [...collection.members.keys()];
    const content = [
      ...indexes.slice(0, first),
      ...members.map((member) => (typeof member === "number" ? first + member : this.#write(member, isFlow, values))),
      ...indexes.slice(first + values.length),
    ];
    if (isFlow) return splice(this.file, collection, collection.members, content);
    if (content.length > 0) return this.#spliceBlock(collection, content);
    return this.rewrite(expression, expression.kind === "tuple" ? listValue([]) : objectValue([]));
  }

  hasLayout(collection: Tuple | ObjectLiteral): boolean {
    return this.file.collections?.get(collection)?.members.length !== 0;
  }

  itemsOf(tuple: Tuple): readonly Span[] {
    return this.file.collections?.get(tuple)?.members ?? tuple.items;
  }

  /** Like its siblings. */
  #write(member: Addition, isInFlow: boolean, siblings: readonly Expression[]): string {
    const { file } = this;
    const strings = siblings.filter(({ kind }) => kind === "string").map((string) => textOf(file, string));
    const like = strings.every((text) => /^["']/.test(text)) ? strings.at(-1) : undefined;
    if (isInFlow) return writeFlowMember(member, { isInFlow, like });
    const last = siblings.at(-1);
    const isBracketed = last && /^[[{]./.test(textOf(file, last));
    if (isBracketed) return (member.key === undefined ? "- " : "") + writeFlowMember(member, { isInFlow, like });
    return writeBlockMember(member, NESTED_BLOCK.exec(file.text)?.[1] ?? "  ", like);
  }

  #spliceBlock({ start, members }: Collection, content: readonly (number | string)[]): Edit[] | undefined {
    const { file } = this;
    const newLine = lineEnding(file) + " ".repeat(start - lineAt(file, start).start - this.#markBefore(start));
    const endOf = (member: Span): number => lineAt(file, member.end).end;
    const edits: Edit[] = [];
    for (const { previous, removed, added, next } of stretchesOf(slotsOf(file, members), content)) {
      const codes = added.map((code) => code.replaceAll("\n", newLine));
      const last = removed.at(-1);
      if (previous) {
        const from = removed[0]?.above && lineAt(file, removed[0].above.start - 1).end;
        const gap = { start: from ?? endOf(previous), end: endOf(last ?? previous) };
        edits.push(replace(file, gap, codes.map((code) => newLine + code).join("")));
      } else if (last || codes.length > 0) {
        // The first member may share its line with the dash of the list around it.
        const top = last && removed[0]?.above;
        const from = top ? this.#startOfCodeAfter(top.start) : start;
        const to = next && last ? this.#startOfCodeAfter(endOf(last)) : last ? endOf(last) : start;
        edits.push(replace(file, { start: from, end: to }, [...codes, ...(next ? [""] : [])].join(newLine)));
      }
    }
    return edits;
  }

  /** Keeps a `|` block one, if its header still fits. */
  #rewriteLiteralBlock(expression: Expression, text: string): Edit[] | undefined {
    const { file } = this;
    const [header, strips] = LITERAL_HEADER.exec(textOf(file, expression)) ?? [];
    if (header === undefined || expression.kind !== "string") return undefined;
    const content = strips ? text : /\n$/.test(text) ? text.slice(0, -1) : "";
    if (content === "" || content !== content.trim() || content.replace(/[\t\n]/g, "").search(UNPRINTABLE) !== -1)
      return undefined;
    const start = expression.start + header.length;
    const indent = indentAt(file, this.#startOfCodeAfter(start));
    const lines = content.split("\n").map((line) => line && indent + line);
    return changedLines(file, { start, end: expression.end }, lines.join(lineEnding(file)));
  }

  /** Where nothing follows a colon or a dash. */
  #fillIn(offset: number, code: string): Edit {
    const { file } = this;
    const start = skipSpacesBack(file.text, offset);
    return file.text[offset] === "#" || start === offset ? insert(file, start, ` ${code}`) : insert(file, offset, code);
  }

  #isBlock(expression: Expression): boolean {
    const isCollection = expression.kind === "tuple" || expression.kind === "object";
    const isFlow = !isCollection || this.file.collections?.get(expression)?.isFlow;
    return !isFlow && startsLine(this.file, expression.start);
  }

  #isInFlow(span: Span): boolean {
    return [...(this.file.collections?.values() ?? [])].some((one) => one.isFlow && contains(one, span));
  }

  #endOfCodeBefore(offset: number): number {
    return this.file.text.slice(0, offset).trimEnd().length;
  }

  #startOfCodeAfter(offset: number): number {
    return this.file.text.length - this.file.text.slice(offset).trimStart().length;
  }

  /** A byte order mark takes no column. */
  #markBefore(offset: number): number {
    return this.file.text.startsWith("\uFEFF") && lineAt(this.file, offset).start === 0 ? 1 : 0;
  }
}
