// The functions that cut, join and search strings.
import { once } from "../../base/query";
import { posix } from "node:path";
import { ERROR, type Evaluated, makeBool, makeString, UNKNOWN, UNTRACED } from "../evaluated";
import { itemsOf } from "../members";
import type { Site } from "../scope";
import { listOf, NUMBER, STRING } from "../types";
import {
  affordsText,
  type Definition,
  integerOf,
  isNull,
  type Library,
  makeStrings,
  notIntegers,
  onText,
  textOf,
} from "./definition";
import { graphemesOf } from "./graphemes";
import { BASENAME, onPath } from "./paths";
import { replaceMatches } from "./patterns";

const SPACE = once(() => /\p{White_Space}/u);

export const STRINGS: Library = {
  join: { parameters: [STRING, listOf(STRING)], rest: listOf(STRING), apply: join },
  split: {
    parameters: [STRING, STRING],
    apply(args, { scope }) {
      const [separator = "", text = ""] = args.map(textOf);
      const parts = separator ? text.split(separator) : Array.from(text);
      return scope.budget.afford(parts.length) ? makeStrings(parts) : UNTRACED;
    },
  },
  replace: { parameters: [STRING, STRING, STRING], apply: replace },
  substr: { parameters: [STRING, NUMBER, NUMBER], apply: substring },
  strrev: {
    parameters: [STRING],
    apply([text], site) {
      const graphemes = graphemesOf(textOf(text), site);
      return graphemes ? makeString(graphemes.reverse().join("")) : UNKNOWN;
    },
  },
  indent: { parameters: [NUMBER, STRING], apply: indent },
  trim: onText(2, (text, cut) => {
    const characters = new Set(cut);
    return trim(text, (character) => characters.has(character));
  }),
  trimspace: onText(1, (text) => trim(text, (character) => SPACE().test(character))),
  trimprefix: onText(2, (text, prefix) => (text.startsWith(prefix) ? text.slice(prefix.length) : text)),
  trimsuffix: onText(2, (text, suffix) => (text.endsWith(suffix) ? text.slice(0, text.length - suffix.length) : text)),
  chomp: onText(1, (text) => trimEnd(text, "\r\n")),
  startswith: predicate((text, prefix) => text.startsWith(prefix)),
  endswith: predicate((text, suffix) => text.endsWith(suffix)),
  strcontains: predicate((text, part) => text.includes(part)),
  basename: BASENAME,
  dirname: onPath((path) => trimEnd(posix.normalize(path.slice(0, path.lastIndexOf("/") + 1)), "/") || "/"),
};

function predicate(holds: (text: string, part: string) => boolean): Definition {
  return { ...onText(2, (text, part) => makeBool(holds(text, part))), isPartial: true };
}

function join([separator, ...lists]: readonly Evaluated[], site: Site): Evaluated {
  const items = lists.flatMap((list) => itemsOf(list) ?? []);
  return items.some(isNull) ? ERROR : joinParts(items.map(textOf), textOf(separator), site);
}

function joinParts(parts: readonly string[], separator: string, site: Site): Evaluated {
  return affordsText(site, parts.length * (separator.length + 4)) ? makeString(parts.join(separator)) : UNTRACED;
}

/** What stands between slashes is a regular expression. */
function replace(args: readonly Evaluated[], site: Site): Evaluated {
  const [text = "", sought = "", replacement = ""] = args.map(textOf);
  if (sought.length > 1 && sought.startsWith("/") && sought.endsWith("/"))
    return replaceMatches(text, sought.slice(1, -1), replacement, site);
  return joinParts(sought ? text.split(sought) : ["", ...Array.from(text), ""], replacement, site);
}

function indent([spaces, text]: readonly Evaluated[], site: Site): Evaluated {
  const width = integerOf(spaces);
  if (width === undefined) return notIntegers(spaces);
  if (width < 0) return ERROR;
  return affordsText(site, width) ? joinParts(textOf(text).split("\n"), `\n${" ".repeat(width)}`, site) : UNTRACED;
}

function substring([text, from, count]: readonly Evaluated[], site: Site): Evaluated {
  const [offset, length] = [integerOf(from), integerOf(count)];
  if (offset === undefined || length === undefined) return notIntegers(from, count);
  const rest = graphemesOf(textOf(text), site)?.slice(offset);
  // Counted from the end, a length of zero also takes all the rest.
  const takesRest = length < 0 || (length === 0 && offset < 0);
  return rest ? makeString((takesRest ? rest : rest.slice(0, length)).join("")) : UNKNOWN;
}

function trim(text: string, isCut: (character: string) => boolean): string {
  const characters = Array.from(text);
  const isKept = (character: string): boolean => !isCut(character);
  return characters.slice(characters.findIndex(isKept), characters.findLastIndex(isKept) + 1).join("");
}

function trimEnd(text: string, cut: string): string {
  let end = text.length;
  while (end > 0 && cut.includes(text.charAt(end - 1))) end--;
  return text.slice(0, end);
}
