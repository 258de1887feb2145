// `format` and `formatlist`.
import { convert } from "../convert";
import {
  ERROR,
  type Evaluated,
  isError,
  isKnown,
  makeSequence,
  makeString,
  UNKNOWN,
  UNTRACED,
  withOrigin,
} from "../evaluated";
import { generalForm } from "../go-text";
import { itemsOf, unknownFrom } from "../members";
import type { Site } from "../scope";
import { ANY, BOOL, NUMBER, STRING } from "../types";
import { affordsText, anyMemberOf, isNull, type Library, maskedBy, textOf } from "./definition";
import { formatNumber, type Verb } from "./format-number";
import { graphemesOf } from "./graphemes";
import { jsonOf } from "./encode-json";

/** `%%`, a verb, or a stray percent sign. */
export const DIRECTIVE =
  /%(?:%|(?<flags>[0#+ -]*)(?<width>[1-9]\d*)?(?:\.(?<precision>\d*))?(?:\[(?<index>[1-9]\d*)\])?(?<letter>[a-zA-Z]))?/g;

export const FORMAT: Library = {
  format: { parameters: [STRING], rest: ANY, takesNull: true, apply: format },
  formatlist: {
    parameters: [STRING],
    rest: ANY,
    takesNull: true,
    needs: "shapes",
    anyMember: (args, site) =>
      unknownFrom({
        site,
        from: args.map((argument) => ("items" in argument.data ? anyMemberOf([argument]) : argument)),
      }),
    apply: formatEach,
  },
};

/** Each list gives one item to each round, and any other argument is repeated. */
function formatEach(args: readonly Evaluated[], site: Site): Evaluated {
  const columns = args.map(itemsOf);
  const [length = 1, other] = new Set(columns.flatMap((items) => items?.length ?? []));
  if (other !== undefined || isNull(args[0] ?? ERROR)) return ERROR;
  if (!site.scope.budget.afford(length * args.length)) return UNTRACED;
  const lines = Array.from({ length }, (_, index) => {
    const from = args.map((argument, column) => columns[column]?.[index] ?? argument);
    return from.every(isKnown)
      ? withOrigin(format(from, site), { kind: "derived", site, from })
      : unknownFrom({ site, from });
  });
  return lines.some(isError) ? ERROR : maskedBy(args, makeSequence("list", lines, STRING));
}

function format([template = ERROR, ...args]: readonly Evaluated[], site: Site): Evaluated {
  if (isNull(template)) return ERROR;
  const text = textOf(template);
  const parts: string[] = [];
  let [end, position, highest] = [0, 0, 0];
  for (const { 0: directive, index: start, groups = {} } of text.matchAll(DIRECTIVE)) {
    parts.push(text.slice(end, start));
    end = start + directive.length;
    const { flags = "", width = 0, precision, index = position + 1, letter } = groups;
    if (directive === "%%") {
      parts.push("%");
      continue;
    }
    position = Number(index);
    highest = Math.max(highest, position);
    const argument = args[position - 1];
    if (!letter || !argument) return ERROR;
    const verb = {
      letter,
      flags,
      width: Number(width),
      precision: precision === undefined ? undefined : Number(precision),
    };
    const part = affordsText(site, verb.width + (verb.precision ?? 0)) ? formatOne(argument, verb, site) : UNTRACED;
    if (typeof part !== "string") return part;
    if (!affordsText(site, part.length)) return UNTRACED;
    parts.push(part);
  }
  if (!affordsText(site, text.length)) return UNTRACED;
  return highest < args.length ? ERROR : makeString(parts.join("") + text.slice(end));
}

/** Where there is no text to give, it gives the call's result. */
function formatOne(argument: Evaluated, verb: Verb, site: Site): string | Evaluated {
  if (verb.letter === "v") return pad(verb.flags.includes("#") ? jsonOf(argument) : defaultForm(argument), verb, site);
  const { data } = convert(argument, verb.letter === "t" ? BOOL : "sq".includes(verb.letter) ? STRING : NUMBER);
  if (data.kind === "bool") return String(data.value);
  if (data.kind === "number") return formatNumber(data.digits, verb);
  if (data.kind !== "string") return data.kind === "unknown" ? UNKNOWN : ERROR;
  const text = verb.precision ? graphemesOf(data.value, site)?.slice(0, verb.precision).join("") : data.value;
  return text === undefined ? UNKNOWN : pad(verb.letter === "q" ? jsonOf(makeString(text)) : text, verb, site);
}

function defaultForm(argument: Evaluated): string {
  const { data } = argument;
  return data.kind === "string" ? data.value : data.kind === "number" ? generalForm(data.digits) : jsonOf(argument);
}

function pad(text: string, { flags, width }: Verb, site: Site): string | Evaluated {
  if (width === 0) return text;
  const length = graphemesOf(text, site)?.length;
  if (length === undefined) return UNKNOWN;
  const padding = (flags.includes("0") ? "0" : " ").repeat(Math.max(0, width - length));
  return flags.includes("-") ? text + padding : padding + text;
}
