// Builds a template's tree from the flat pieces that `template.ts` reads.
import type { Span } from "../../base/position";
import type { Expression, For, StringLiteral, Template } from "../syntax";
import type { Scanner } from "./scanner";

export interface TextPiece extends Span {
  readonly kind: "text";
  value: string;
}

export type Directive =
  | { readonly keyword: "if"; readonly condition: Expression }
  | { readonly keyword: "for"; readonly clause: Pick<For, "keyName" | "valueName" | "collection"> }
  | { readonly keyword: "else" | "endif" | "endfor" };

interface DirectivePiece extends Span {
  readonly kind: "directive";
  readonly content: Directive;
}

export type Piece = TextPiece | DirectivePiece | (Span & { readonly kind: "value"; readonly content: Expression });

/** Removes the indent that all lines of a `<<-` heredoc share. Blank lines neither count nor change. */
export function removeIndent(pieces: readonly Piece[]): void {
  const indented: TextPiece[] = [];
  let shared = Infinity;
  let startsLine = true;
  for (const piece of pieces) {
    const value = piece.kind === "text" ? piece.value : "";
    const width = value.length - value.trimStart().length;
    const endsLine = value.endsWith("\n");
    if (startsLine && !(endsLine && width === value.length)) {
      shared = Math.min(shared, width);
      if (piece.kind === "text") indented.push(piece);
    }
    startsLine = endsLine;
  }
  for (const piece of indented) piece.value = piece.value.slice(shared);
}

/** The string or template that runs from `start` to the cursor. */
export function assemble(
  scanner: Scanner,
  pieces: readonly Piece[],
  form: Template["form"],
  start: number,
): StringLiteral | Template {
  const end = scanner.at;
  if (pieces.every((piece) => piece.kind === "text")) {
    return { kind: "string", start, end, form, value: pieces.map((piece) => piece.value).join("") };
  }
  return { kind: "template", start, end, form, parts: new Assembler(scanner, pieces).all() };
}

class Assembler {
  #next = 0;

  constructor(
    readonly scanner: Scanner,
    readonly pieces: readonly Piece[],
  ) {}

  all(): Expression[] {
    const parts = this.#parts([]);
    for (let stray = this.pieces[this.#next++]; stray; stray = this.pieces[this.#next++]) {
      this.scanner.report("Nothing opens this directive.", stray.start, stray.end);
      this.#parts(parts);
    }
    return parts;
  }

  /** Adds parts up to the next `else`, `endif` or `endfor`. */
  #parts(parts: Expression[]): Expression[] {
    for (let piece = this.pieces[this.#next]; piece; piece = this.pieces[this.#next]) {
      if (piece.kind === "directive" && piece.content.keyword !== "if" && piece.content.keyword !== "for") break;
      this.#next++;
      if (piece.kind === "text") parts.push(this.#text(piece));
      else parts.push(piece.kind === "value" ? piece.content : this.#directive(piece));
    }
    return parts;
  }

  #text(first: TextPiece): StringLiteral {
    let { end, value } = first;
    for (let piece = this.pieces[this.#next]; piece?.kind === "text"; piece = this.pieces[++this.#next]) {
      end = piece.end;
      value += piece.value;
    }
    return { kind: "string", start: first.start, end, form: "text", value };
  }

  #directive(opener: DirectivePiece): Expression {
    const { start, content } = opener;
    if (!this.scanner.deepen()) return { kind: "invalid", start, end: opener.end };
    const body = this.#branch();
    const whenFalse = content.keyword === "if" && this.#take("else") ? this.#branch() : this.#empty();
    if (!this.#take(content.keyword === "if" ? "endif" : "endfor")) {
      this.scanner.report("This directive is never closed.", start, opener.end);
    }
    // Directives that follow each other add no depth.
    this.scanner.deepest--;
    const end = this.#offset();
    if (content.keyword === "if") {
      return { kind: "conditional", start, end, condition: content.condition, whenTrue: body, whenFalse };
    }
    if (content.keyword !== "for") return { kind: "invalid", start, end };
    return { kind: "for", start, end, form: "template", ...content.clause, value: body, groups: false };
  }

  #branch(): Template {
    const start = this.#offset();
    const parts = this.#parts([]);
    return { kind: "template", start, end: this.#offset(), form: "text", parts };
  }

  #empty(): Template {
    return { kind: "template", start: this.#offset(), end: this.#offset(), form: "text", parts: [] };
  }

  #take(keyword: Directive["keyword"]): boolean {
    const piece = this.pieces[this.#next];
    if (piece?.kind !== "directive" || piece.content.keyword !== keyword) return false;
    this.#next++;
    return true;
  }

  #offset(): number {
    return this.pieces[this.#next - 1]?.end ?? 0;
  }
}
