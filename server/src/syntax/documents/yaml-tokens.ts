// What only YAML's tokens show: its comments, and the forms that the library accepts and Terraform's parser may not.
import { CST, Lexer } from "yaml";
import type { Span } from "../../base/position";

/** Control characters, and the line breaks that only YAML 1.1 has. */
const ODD_CHARACTER = /[^\t\n\r -~\xa0-\u2027\u202a-\ufefe\uff00-\ufffd]|\r(?!\n)/;
/** Most data has none of the tokens that are looked for. */
const TELLING = /[#%\t&*!\\]/;
const ESCAPE = /\\(?:u[dD][89a-fA-F]|[^])/g;

interface Token extends Span {
  readonly type: CST.TokenType | null;
  readonly source: string;
}

export function scanTokens(text: string): { comments: Span[]; isPortable: boolean } {
  const comments: Span[] = [];
  let isPortable = !ODD_CHARACTER.test(text.replace(/^\uFEFF/, ""));
  let previous: Token | undefined;
  for (const token of TELLING.test(text) ? tokensOf(text) : []) {
    if (token.type === "comment") comments.push({ start: token.start, end: token.end });
    isPortable &&= isPortableToken(token, previous);
    if (token.type !== "space") previous = token;
  }
  return { comments, isPortable };
}

function* tokensOf(text: string): Iterable<Token> {
  let [start, isScalar] = [0, false];
  for (const source of new Lexer().lex(text)) {
    const end = start + source.length;
    if (isScalar || !isMarker(source)) {
      yield { start, end, source, type: isScalar ? "scalar" : CST.tokenType(source) };
      start = end;
    }
    isScalar = source === CST.SCALAR;
  }
}

/** The lexer marks a place with each of these, which the text doesn't hold. */
function isMarker(source: string): boolean {
  return source === CST.DOCUMENT || source === CST.FLOW_END || source === CST.SCALAR;
}

function isPortableToken({ type, source }: Token, previous: Token | undefined): boolean {
  switch (type) {
    case "directive-line":
      return false;
    case "space":
      return !source.includes("\t") || !["newline", "seq-item-ind"].includes(previous?.type ?? "newline");
    case "anchor":
    case "alias":
      return /^.[\w-]+$/.test(source);
    case "tag":
      return source === "!!str";
    case "double-quoted-scalar":
      return (source.match(ESCAPE) ?? []).every((escape) => escape.length === 2 && escape !== "\\/");
    default:
      return true;
  }
}
