// The functions that choose among values, or lay them over each other. They hand each on with its origin.
import { memberAt } from "../language/selection";
import { convert } from "../convert";
import { ERROR, type Evaluated, isError, withMarks } from "../evaluated";
import { countOf, undecided } from "../members";
import { chosen } from "../origin";
import { overlaid } from "../overlay";
import { ANY, STRING, typeOf } from "../types";
import { unify } from "../unify";
import type { Library } from "./definition";

export const CHOICES: Library = {
  merge: {
    parameters: [],
    rest: ANY,
    takesNull: true,
    needs: "nothing",
    apply: (layers, site) =>
      layers.every(({ data }) => "entries" in data || data.kind === "null" || data.kind === "unknown")
        ? overlaid(layers, site)
        : ERROR,
  },
  lookup: { parameters: [ANY, STRING], rest: ANY, takesNull: true, needs: "nothing", apply: lookUp },
  coalesce: {
    parameters: [ANY],
    rest: ANY,
    takesNull: true,
    needs: "nothing",
    apply(args) {
      const type = unify(args.map(typeOf));
      const isBlank = ({ data }: Evaluated): boolean => data.kind === "null" || (data.kind === "string" && !data.value);
      return type
        ? firstOf(
            args.map((argument) => convert(argument, type)),
            isBlank,
          )
        : ERROR;
    },
  },
  coalescelist: {
    parameters: [ANY],
    rest: ANY,
    takesNull: true,
    needs: "nothing",
    apply: (args) =>
      args.every(({ data }) => ["list", "tuple", "null", "unknown"].includes(data.kind))
        ? firstOf(args, (list) => list.data.kind !== "unknown" && countOf(list) === 0)
        : ERROR,
  },
};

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
