// How the parser finds its footing after an error.
import { LEFT_OUT } from "../syntax";
import type { Scanner } from "./scanner";

const STRING_OR_CHARACTER = /"[^"\\\n]*(?:\\.[^"\\\n]*){0,64}"?|[^]/y;
const ELISION = /\.{3,}|…|[[(<]\.{3}[\])>]/y;
const ITEM_START = /(?!for\b)[\w-]+(?:[ \t]*=(?![=>])|(?:[ \t]+"[\w-]*"){0,3}[ \t]*\{)/y;

export function isCloser(character: string): boolean {
  return character === "}" || character === "]" || character === ")";
}

/** True at a line that can only be an argument or a block, so that an open bracket before it was never closed. */
export function atNextItem(scanner: Scanner): boolean {
  return scanner.at === scanner.firstInLine && scanner.sees(ITEM_START);
}

/** Takes a name inside an expression, unless it is that of the next argument or block. */
export function takeName(scanner: Scanner): string {
  return scanner.multiline && atNextItem(scanner) ? "" : scanner.identifier();
}

/** Takes the dots that stand for left-out code in a pasted excerpt. */
export function skipElision(scanner: Scanner): boolean {
  const start = scanner.at;
  if (scanner.match(ELISION) === "") return false;
  scanner.report(LEFT_OUT, start, scanner.at);
  if (scanner.skip(false) === ",") scanner.at++;
  return true;
}

/** Skips the rest of a broken item, with all that it opens, up to one of `stops` or the end of the line. */
export function skipBrokenItem(scanner: Scanner, stops: string): void {
  const { indent } = scanner;
  let open = 0;
  for (let next = scanner.skip(false); next !== ""; next = scanner.skip(open > 0)) {
    if (open === 0 ? next === "\n" || stops.includes(next) : scanner.hasLeft(indent)) break;
    if ("{[(".includes(next)) open++;
    else if (open > 0 && isCloser(next)) open--;
    scanner.match(STRING_OR_CHARACTER);
  }
  scanner.ranOut ||= open > 0 && scanner.peek() === "";
  scanner.lost = false;
}
