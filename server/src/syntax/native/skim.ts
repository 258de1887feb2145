// Most of a large root module is plain resources that no rule looks into. A pattern can vouch for such a block far
// faster than the parser can build its tree, so that waits until someone asks for the body.
import { type Block, type Body, MAX_DEPTH, type Name } from "../syntax";
import { parseBody } from "./body";
import { Scanner } from "./scanner";

const NAME = String.raw`[A-Za-z_][\w-]*`;
const REFERENCE = String.raw`${NAME}(?:\.${NAME}){0,8}`;
const STRING = String.raw`"[^"\\$%\r\n]*(?:(?:\\["\\nrt]|\$\{${REFERENCE}\})[^"\\$%\r\n]*)*"`;
const SCALAR = String.raw`(?:${STRING}|${REFERENCE}|-?\d+)`;
const LIST = String.raw`\[[ \r\n]*(?:${SCALAR}(?:,[ \r\n]*|[ \r\n]*(?=\])))*\]`;

const HEADER = /resource "([\w-]+)" "([\w-]+)" \{\r?\n/y;

/** Whole arguments, and then a line that opens or closes a block or an object. */
const UP_TO_BRACE = new RegExp(
  String.raw`[ \r\n]*(?:${NAME} *= *(?:${SCALAR}|${LIST})\r?\n[ \r\n]*)*(?:\}|${NAME} *(?:= *)?\{)(?=\r?\n|$)`,
  "y",
);
const OPENS_OBJECT = /(?<== *)\{/y;

/** A pattern needs stack for each repeat. */
const LONGEST = 64 * 1024;

export class SkimmedBlock implements Block {
  readonly kind = "block";
  readonly start: number;
  unparsed: string | undefined;
  readonly #text: string;
  readonly #brace: number;
  #body: Body | undefined;

  constructor(
    text: string,
    readonly type: Name,
    /** One space stands between the last of them and the brace. */
    readonly labels: readonly Name[],
    readonly end: number,
  ) {
    this.start = type.start;
    this.#text = text;
    this.#brace = (labels.at(-1) ?? type).end + 1;
    this.unparsed = text.slice(this.#brace, end);
  }

  parsedCopy(): Block {
    const { kind, type, labels, start, end } = this;
    return { kind, type, labels, start, end, body: this.#body ?? parseBody(new Scanner(this.#text, this.#brace)) };
  }

  get body(): Body {
    this.unparsed = undefined;
    return (this.#body ??= parseBody(new Scanner(this.#text, this.#brace)));
  }
}

/** Takes a resource that is sure to parse, and has no comment. For anything else, the cursor stays. */
export function skimResource(scanner: Scanner): Block | undefined {
  const { text, at: start } = scanner;
  HEADER.lastIndex = start;
  const header = scanner.trustsIndent ? null : HEADER.exec(text);
  const end = header && endOfPlainBody(text, HEADER.lastIndex);
  if (!end) return undefined;
  const type = labelAt(start + "resource ".length, header[1] ?? "");
  scanner.at = end;
  const keyword = { start, end: start + "resource".length, text: "resource" };
  return new SkimmedBlock(text, keyword, [type, labelAt(type.end + 1, header[2] ?? "")], end);
}

export function labelAt(start: number, text: string): Name {
  return { start, end: start + text.length + 2, text };
}

function endOfPlainBody(whole: string, from: number): number | undefined {
  const text = whole.slice(from, from + LONGEST);
  let blocks = 1;
  let objects = 0;
  UP_TO_BRACE.lastIndex = 0;
  while (blocks + objects < MAX_DEPTH / 2 && UP_TO_BRACE.test(text)) {
    const end = UP_TO_BRACE.lastIndex;
    OPENS_OBJECT.lastIndex = end - 1;
    if (OPENS_OBJECT.test(text)) objects++;
    else if (objects > 0 && text[end - 1] === "{") break;
    else if (objects > 0) objects--;
    else blocks += text[end - 1] === "{" ? 1 : -1;
    if (blocks === 0) return end < LONGEST ? from + end : undefined;
  }
  return undefined;
}
