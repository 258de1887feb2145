// A file that the code reads: YAML, JSON, a template or plain text. Each parses into one expression.
import type { Span } from "../../base/position";
import type { Expression, ObjectLiteral, SourceFile, Tuple } from "../syntax";

export type DocumentSyntax = Exclude<SourceFile["syntax"], "native" | "json">;

export interface Document extends SourceFile, Omit<Content, "comments"> {
  readonly syntax: DocumentSyntax;
}

/** What a parser makes of a document's text. */
export interface Content {
  /** Absent if Terraform refuses the text, or may read it in another way than we do. */
  readonly root?: Expression;
  /** Terraform is sure to refuse it. */
  readonly isRefused?: boolean;
  readonly comments?: readonly Span[];
  /** In YAML. */
  readonly collections?: ReadonlyMap<Tuple | ObjectLiteral, Collection>;
  /** In YAML: each alias, by its key. One in a list stands for itself. */
  readonly aliases?: ReadonlyMap<Span, Expression>;
}

/** How a list or a map is written. The keys on each side of a merge key are objects of their own, in one map. */
export interface Collection extends Span {
  readonly isFlow: boolean;
  /** Each with its dash or its key. */
  readonly members: readonly Span[];
  /** The index of the expression's first member. */
  readonly first: number;
}

export function isDocument(file: SourceFile): file is Document {
  return file.syntax !== "native" && file.syntax !== "json";
}
