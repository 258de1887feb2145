// The syntax tree of an HCL file. Native syntax and JSON syntax both parse into it.
import type { LineIndex, Span } from "../base/position";

export interface SourceFile {
  readonly path: string;
  readonly text: string;
  readonly lines: LineIndex;
  /** All but the first two are documents, whose body is empty. */
  readonly syntax: "native" | "json" | "json-data" | "yaml" | "template" | "text";
  readonly body: Body;
  readonly comments: readonly Span[];
  readonly errors: readonly ParseError[];
}

/** The message never quotes the source. */
export interface ParseError extends Span {
  readonly message: string;
}

/** A block's body spans its braces. An argument that is given twice is listed twice. */
export interface Body extends Span {
  readonly attributes: readonly Attribute[];
  readonly blocks: readonly Block[];
}

export interface Name extends Span {
  readonly text: string;
}

export interface Attribute extends Span {
  readonly kind: "attribute";
  readonly name: Name;
  readonly value: Expression;
}

export interface Block extends Span {
  readonly kind: "block";
  readonly type: Name;
  /** A label's span includes its quotes, and its text doesn't. */
  readonly labels: readonly Name[];
  /** A plain resource's body is parsed on first use, so code that visits every block looks at the text first. */
  readonly body: Body;
  /** The text of such a body, until then. */
  readonly unparsed?: string;
  /** Where `body` is still unparsed: the same block with a tree that this one doesn't keep. */
  parsedCopy?(): Block;
}

export type Expression =
  | Literal
  | StringLiteral
  | Template
  | Tuple
  | ObjectLiteral
  | Variable
  | GetAttribute
  | Index
  | Splat
  | SplatItem
  | Call
  | For
  | Conditional
  | Operation
  | Parentheses
  | Invalid;

/** A number's text is as written, and includes the sign of a negative one. */
export interface Literal extends Span {
  readonly kind: "null" | "bool" | "number";
  readonly text: string;
}

/**
 * A string with no interpolation, or (as `text`) a constant stretch of a template. `value` has its escapes resolved
 * and a `<<-` heredoc's indent removed. A heredoc's span ends with its closing marker, before that line's ending.
 */
export interface StringLiteral extends Span {
  readonly kind: "string";
  readonly form: "quoted" | "heredoc" | "text";
  readonly value: string;
}

/** `%{ if }` is a `Conditional` of templates, and `%{ for }` a `For` of the form `template`. */
export interface Template extends Span {
  readonly kind: "template";
  readonly form: "quoted" | "heredoc" | "text";
  readonly parts: readonly Expression[];
}

export interface Tuple extends Span {
  readonly kind: "tuple";
  readonly items: readonly Expression[];
}

export interface ObjectLiteral extends Span {
  readonly kind: "object";
  readonly entries: readonly ObjectEntry[];
}

/** A bare key is a `StringLiteral` of the form `text`. */
export interface ObjectEntry extends Span {
  readonly key: Expression;
  readonly value: Expression;
}

export interface Variable extends Span {
  readonly kind: "variable";
  readonly name: string;
}

export interface GetAttribute extends Span {
  readonly kind: "get";
  readonly target: Expression;
  readonly name: string;
}

/** Also the legacy form `list.0`. */
export interface Index extends Span {
  readonly kind: "index";
  readonly target: Expression;
  readonly key: Expression;
}

/** In `a[*].b.c`, the target is `a`, and `each` is `.b.c` applied to a `SplatItem`. */
export interface Splat extends Span {
  readonly kind: "splat";
  readonly target: Expression;
  readonly each: Expression;
}

export interface SplatItem extends Span {
  readonly kind: "splat-item";
}

/** The name includes a namespace, as in `provider::aws::arn_parse`. */
export interface Call extends Span {
  readonly kind: "call";
  readonly name: string;
  readonly arguments: readonly Expression[];
  readonly expandsLast: boolean;
}

export interface For extends Span {
  readonly kind: "for";
  readonly form: "tuple" | "object" | "template";
  readonly keyName?: string;
  readonly valueName: string;
  readonly collection: Expression;
  readonly key?: Expression;
  readonly value: Expression;
  readonly groups: boolean;
  readonly condition?: Expression;
}

export interface Conditional extends Span {
  readonly kind: "conditional";
  readonly condition: Expression;
  readonly whenTrue: Expression;
  readonly whenFalse: Expression;
}

/** One operand for `!` and a leading `-`, two for the rest. */
export interface Operation extends Span {
  readonly kind: "operation";
  readonly operator: string;
  readonly operands: readonly Expression[];
}

export interface Parentheses extends Span {
  readonly kind: "parentheses";
  readonly inner: Expression;
}

/** Stands where an expression is missing or broken. */
export interface Invalid extends Span {
  readonly kind: "invalid";
}

/** What a parser makes of a text. */
export type Parsed = Pick<SourceFile, "body" | "comments" | "errors">;

/** No tree is deeper than this, so code that walks one may recurse. */
export const MAX_DEPTH = 256;
export const TOO_DEEP = `This is nested more than ${MAX_DEPTH} levels deep.`;

/** The error for a `...` in pasted code. The code around it is read in full. */
export const LEFT_OUT = "Code is left out here.";
