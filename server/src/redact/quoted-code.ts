// HCL among other text: in a bug report, in a log, or as `terraform show` lists a state.
import type { Span } from "../base/position";
import { protectedSpansOfText } from "../detect/places/protected-spans";
import { embeddedCode } from "../plan/text/embedded";
import { moduleOf } from "./lone-module";

const PATH = "/quoted.tf";
/** After the sign of a diff or the number of a line, a block is only an excerpt. */
const BLOCK_HEADER =
  /\b(?<![+~:/-] |<= )(?:(?:resource|data|provider|variable|module|output) +"[\w" -]{1,300}|locals *)\{/;
/** The comment above a resource that `terraform show` lists. */
const LISTING = /# [\w-]{1,100}\.\S{1,400}:(?=\r?\n)/g;
const WITHHELD = /\((?:sensitive|write-only) (?:value|attribute)\)/g;

/** Where its secrets stand, as if its blocks were a module of their own. */
export function quotedCodeSecretsIn(text: string): Span[] {
  const code = BLOCK_HEADER.test(text) ? embeddedCode(asCode(text)) : undefined;
  if (code === undefined) return [];
  const module = moduleOf(PATH, code);
  return protectedSpansOfText(PATH, code, module.code, module.secrets);
}

export function quotesCode(text: string): boolean {
  return /^ *(?:```|~~~)/m.test(text) || text.search(LISTING) !== -1;
}

/** A listing parses once its notes are gone. Offsets stay. */
function asCode(text: string): string {
  return text
    .replace(LISTING, ({ length }) => " ".repeat(length))
    .replace(WITHHELD, ({ length }) => "var.x".padEnd(length));
}
