// The functions that choose among values, or lay them over each other. They hand each on with its origin.
import { memberAt } from "../language/selection";
import { convert } from "../convert";
import { ERROR, type Evaluated, isError, isKnown, UNKNOWN, withMarks } from "../evaluated";
import { countOf, undecided } from "../members";
import { chosen } from "../origin";
import { overlaid } from "../overlay";
import type { Site } from "../scope";
import { ANY, STRING, typeOf } from "../types";
import { unify } from "../unify";
import { isNull, type Library, maskedBy } from "./definition";

export const CHOICES: Library = {
  merge: {
    parameters: [],
    rest: ANY,
    takesNull: true,
    needs: "nothing",
    apply: merge,
  },
  lookup: { parameters: [ANY, STRING], rest: ANY, takesNull: true, needs: "nothing", apply: lookUp },
  coalesce: {
    parameters: [ANY],
    rest: ANY,
    takesNull: true,
    needs: "nothing",
    apply: coalesce,
  },
  coalescelist: {
    parameters: [ANY],
    rest: ANY,
    takesNull: true,
    needs: "nothing",
    apply: coalesceLists,
  },
};

function merge(layers: readonly Evaluated[], site: Site): Evaluated {
  const kinds = layers.map((layer) => typeOf(layer).kind);
  const misfit = kinds.findIndex((kind) => !["map", "object", "any"].includes(kind));
  if (misfit === -1) return overlaid(layers, site);
  // Terraform stops checking types at a bare null.
  return kinds.slice(0, misfit).includes("any") ? UNKNOWN : ERROR;
}

function coalesce(args: readonly Evaluated[]): Evaluated {
  const type = unify(args.map(typeOf));
  // An unknown argument may be a bare null, which makes any types agree.
  if (!type) return args.every(isKnown) ? ERROR : undecided(args);
  const converted = args.map((argument) => convert(argument, type));
  // Terraform passes over one that doesn't convert, which it hardly means to.
  if (converted.some(isError)) return undecided(args);
  const isBlank = (argument: Evaluated): boolean =>
    isNull(argument) || (type.kind === "string" && argument.data.kind === "string" && !argument.data.value);
  return maskedBy(args, firstOf(converted, isBlank));
}

function coalesceLists(args: readonly Evaluated[]): Evaluated {
  // A bare null fails, but one from a plan has only lost its type.
  const mayBeList = (argument: Evaluated): boolean => {
    const { kind } = typeOf(argument);
    return kind === "any" ? !isNull(argument) || argument.origin.kind === "input" : kind === "list" || kind === "tuple";
  };
  const isEmpty = (list: Evaluated): boolean => list.data.kind !== "unknown" && countOf(list) === 0;
  return args.every(mayBeList) ? maskedBy(args, firstOf(args, isEmpty)) : ERROR;
}

function lookUp([map = ERROR, key = ERROR, fallback, extra]: readonly Evaluated[]): Evaluated {
  const { data } = map;
  if (extra || key.data.kind === "null" || !("entries" in data || data.kind === "unknown")) return ERROR;
  const member = memberAt(map, key);
  if (!fallback) return member;
  const otherwise = data.kind === "map" ? convert(fallback, data.element) : fallback;
  if (isError(otherwise)) return ERROR;
  if (isError(member)) return chosen(otherwise, { by: [withMarks(key, map.marks)], skipped: () => [member] });
  const mayBeAbsent = member.data.kind === "unknown" && (data.kind === "unknown" || key.data.kind === "unknown");
  return mayBeAbsent ? undecided([member, otherwise]) : chosen(member, { others: () => [otherwise] });
}

function firstOf(args: readonly Evaluated[], isBlank: (argument: Evaluated) => boolean): Evaluated {
  const index = args.findIndex((argument) => !isBlank(argument));
  const first = args[index];
  if (!first) return ERROR;
  const later = args.slice(index + 1).filter((argument) => !isBlank(argument));
  const sure = later.findIndex(({ data }) => data.kind !== "unknown");
  const possible = first.data.kind === "unknown" ? later.slice(0, sure === -1 ? undefined : sure + 1) : [];
  const value = possible.length > 0 ? undecided([first, ...possible]) : first;
  return chosen(value, { skipped: () => args.slice(0, index), others: () => later });
}
