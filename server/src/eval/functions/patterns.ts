// Regular expressions. RE2JS reads the syntax that Terraform does, and each search takes linear time.
import { RE2JS, RE2JSSyntaxException } from "re2js";
import { once, oncePer } from "../../base/query";
import type { Budget } from "../budget";
import {
  ERROR,
  type Evaluated,
  fresh,
  makeObject,
  makeSequence,
  makeString,
  makeTuple,
  UNKNOWN,
  UNTRACED,
} from "../evaluated";
import type { Site } from "../scope";
import { STRING, typeOf } from "../types";
import { affordsText, type Definition, type Library, textOf } from "./definition";

interface Match {
  readonly start: number;
  readonly end: number;
  /** The whole match, and then each group. Null for one that took no part. */
  readonly groups: readonly (string | null)[];
}

/** A search may try each instruction at each character. One step of the budget pays for this many tries. */
const TRIES_PER_STEP = 16;
const STEPS_TO_COMPILE_CHARACTER = 8;
/** RE2 refuses a pattern that repeats anything more often. */
const MOST_REPEATS = 1000;
const REPEAT_COUNT = /(\d+),?\}/g;
/** `$1`, `${name}` or `$$`, in a replacement. */
const GROUP_REFERENCE = once(() => /\$(?:\$|([\p{L}\p{Nd}_]+)|\{([\p{L}\p{Nd}_]+)\})/gu);
const NO_STRING = fresh({ kind: "null", type: STRING });

export const PATTERNS: Library = {
  regex: searching(1, ([first]) => first ?? ERROR),
  regexall: searching(Infinity, (all, blank) => makeSequence("list", all, typeOf(blank))),
};

/** `blank` has the shape of a match. */
function searching(most: number, answer: (found: Evaluated[], blank: Evaluated) => Evaluated): Definition {
  return {
    parameters: [STRING, STRING],
    isPartial: true,
    apply([source, text], { scope: { budget } }) {
      const pattern = compile(textOf(source), budget);
      if (!(pattern instanceof RE2JS)) return pattern;
      const [names, count] = [Object.entries(pattern.namedGroups()), pattern.groupCount()];
      if (names.length > 0 && names.length < count) return ERROR;
      const valueOf = (groups: Match["groups"]): Evaluated => {
        const at = (index: number): Evaluated =>
          typeof groups[index] === "string" ? makeString(groups[index]) : NO_STRING;
        if (names.length > 0) return makeObject(new Map(names.map(([name, index]) => [name, at(index)])));
        return count > 0 ? makeTuple(Array.from({ length: count }, (_, index) => at(index + 1))) : at(0);
      };
      const found = matchesOf(pattern, textOf(text), most, budget)?.map(({ groups }) => valueOf(groups));
      return found ? answer(found, valueOf([])) : UNTRACED;
    },
  };
}

export function replaceMatches(text: string, source: string, replacement: string, site: Site): Evaluated {
  const pattern = compile(source, site.scope.budget);
  if (!(pattern instanceof RE2JS)) return pattern;
  const matches = matchesOf(pattern, text, Infinity, site.scope.budget);
  // At worst, every other character of the replacement starts a reference to the whole match.
  const longest = replacement.length * ((matches?.length ?? 0) + (replacement.includes("$") ? text.length / 2 : 0));
  if (!matches || !affordsText(site, longest)) return UNTRACED;
  const names = new Map(Object.entries(pattern.namedGroups()));
  const parts = matches.map(({ start, groups }, index) => {
    const expanded = replacement.replace(GROUP_REFERENCE(), (_, bare?: string, braced?: string) => {
      const name = bare ?? braced;
      if (name === undefined) return "$";
      return groups[String(Number(name)) === name ? Number(name) : (names.get(name) ?? -1)] ?? "";
    });
    return text.slice(matches[index - 1]?.end ?? 0, start) + expanded;
  });
  return makeString(parts.join("") + text.slice(matches.at(-1)?.end ?? 0));
}

const compiledFor = oncePer<Budget, Map<string, RE2JS | Evaluated>>(() => new Map());

/** For a pattern that can't be used, it gives the call's result. */
function compile(source: string, budget: Budget): RE2JS | Evaluated {
  const known = compiledFor(budget).get(source);
  if (known) return known;
  const repeats = [...source.matchAll(REPEAT_COUNT)].reduce((product, [, count]) => product * (Number(count) || 1), 1);
  if (!budget.afford(source.length * (STEPS_TO_COMPILE_CHARACTER + Math.min(repeats, MOST_REPEATS)))) return UNTRACED;
  const pattern = parse(source);
  compiledFor(budget).set(source, pattern);
  return pattern;
}

function parse(source: string): RE2JS | Evaluated {
  try {
    return RE2JS.compile(source);
  } catch (error) {
    // Go lets two groups have one name.
    return error instanceof RE2JSSyntaxException && !error.message.includes("duplicate") ? ERROR : UNKNOWN;
  }
}

/** Undefined if the budget runs out. Each search may read all the rest of the text, so each is paid for. */
function matchesOf(pattern: RE2JS, text: string, most: number, budget: Budget): Match[] | undefined {
  const matcher = pattern.matcher(text);
  const matches: Match[] = [];
  for (let from = 0; from <= text.length && matches.length < most;) {
    if (!budget.afford(1 + ((text.length - from) * pattern.programSize()) / TRIES_PER_STEP)) return undefined;
    if (!matcher.find(from)) break;
    const [start, end] = [matcher.start(), matcher.end()];
    const groups = Array.from({ length: pattern.groupCount() + 1 }, (_, index) => matcher.group(index));
    // An empty match doesn't count right after another match.
    if (end > start || start !== matches.at(-1)?.end) matches.push({ start, end, groups });
    from = end > start ? end : end + String.fromCodePoint(text.codePointAt(end) ?? 0).length;
  }
  return matches;
}
