// The functions that put a mark on a value, or take it off.
import { ERROR, type Evaluated, SENSITIVE, UNKNOWN, UNMASKED, VOLATILE, withMarks } from "../evaluated";
import type { Site } from "../scope";
import { ANY, NUMBER, STRING } from "../types";
import type { Definition, Library } from "./definition";

const newOnEachRun: Definition = { parameters: [], apply: () => withMarks(UNKNOWN, VOLATILE) };

export const MARKS: Library = {
  sensitive: marking(true),
  nonsensitive: marking(false),
  timestamp: newOnEachRun,
  plantimestamp: newOnEachRun,
  uuid: newOnEachRun,
  bcrypt: {
    parameters: [STRING],
    rest: NUMBER,
    needs: "nothing",
    apply: ([password = ERROR]) => withMarks(UNKNOWN, VOLATILE | password.marks),
  },
};

function marking(isMarked: boolean): Definition {
  const apply = ([{ data, marks, origin, route } = ERROR]: readonly Evaluated[], site: Site): Evaluated => ({
    data,
    marks: isMarked ? marks | SENSITIVE : (marks & ~SENSITIVE) | UNMASKED,
    origin,
    route: { kind: "marking", site, isMarked, next: route },
  });
  return { parameters: [ANY], takesNull: true, needs: "nothing", apply };
}
