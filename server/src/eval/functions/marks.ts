// The functions that put a mark on a value, take it off, or ask for it.
import {
  ERROR,
  type Evaluated,
  makeBool,
  marksIn,
  SENSITIVE,
  UNKNOWN,
  UNMASKED,
  VOLATILE,
  withMarks,
} from "../evaluated";
import type { Site } from "../scope";
import { ANY, NUMBER, STRING } from "../types";
import type { Definition, Library } from "./definition";

const newOnEachRun: Definition = { parameters: [], apply: () => withMarks(UNKNOWN, VOLATILE) };

export const MARKS: Library = {
  sensitive: marking(true),
  nonsensitive: marking(false),
  issensitive: {
    parameters: [ANY],
    takesNull: true,
    needs: "nothing",
    isPartial: true,
    apply: ([{ data, marks } = ERROR]) => (data.kind === "unknown" ? UNKNOWN : makeBool((marks & SENSITIVE) !== 0)),
  },
  ephemeralasnull: {
    parameters: [ANY],
    takesNull: true,
    needs: "nothing",
    // One mark stands for both the sensitive and the ephemeral.
    apply: ([value = ERROR]) => (marksIn(value) & SENSITIVE ? UNKNOWN : value),
  },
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
