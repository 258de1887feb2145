// Guesses which one piece of a text has changed, from what stays the same before and after it.
import type { Evaluated } from "../../eval/evaluated";
import { entriesOf, itemsOf } from "../../eval/members";
import { stringValue } from "../../value/value";
import { gainsLines, isText, stringOf } from "./patterns";
import type { Goal } from "./rewrites";

const MOST_LEAVES = 200;

/** A person changes what a loop goes over or a value before the text around it, and a separator last. */
export function changedPieces(operands: readonly Evaluated[], old: string, wanted: string): Goal[] {
  const leaves = operands.flatMap(piecesOf).flatMap(leavesOf).slice(0, MOST_LEAVES);
  const pieces = [...operands.filter(isLoop), ...leaves.filter((leaf) => !isText(leaf)), ...leaves.filter(isText)];
  return pieces.flatMap((value) =>
    [...new Set(replacementsOf(stringOf(value), old, wanted))]
      .map((own) => ({ value, wanted: stringValue(own) }))
      .filter((goal) => isText(value) || !gainsLines(goal)),
  );
}

function isLoop({ origin }: Evaluated): boolean {
  const expression = origin.kind === "derived" ? origin.site?.expression : undefined;
  return expression?.kind === "for" && expression.form === "template";
}

/** The text in a template's loop stands in the result once for each round, and changes in all of them. */
function piecesOf(part: Evaluated): readonly Evaluated[] {
  const { origin } = part;
  const expression = origin.kind === "derived" ? origin.site?.expression : undefined;
  const isDirective = isLoop(part) || (expression?.kind === "template" && expression.form === "text");
  return origin.kind === "derived" && isDirective ? origin.from.slice(0, MOST_LEAVES).flatMap(piecesOf) : [part];
}

function leavesOf(value: Evaluated): Evaluated[] {
  const members = itemsOf(value) ?? entriesOf(value)?.map(([, member]) => member);
  return members ? members.slice(0, MOST_LEAVES).flatMap(leavesOf) : [value];
}

/** For a piece that stands in the old result, or that the old result was cut from. */
function replacementsOf(piece: string | undefined, old: string, wanted: string): string[] {
  if (!piece) return [];
  if (piece.length > old.length) return old !== "" && piece.includes(old) ? [piece.replace(old, () => wanted)] : [];
  const stretches = old.toLowerCase().split(piece.toLowerCase());
  const count = stretches.length - 1;
  const start = stretches[0]?.length ?? 0;
  const everywhere = wanted.slice(start, start + piece.length + (wanted.length - old.length) / count);
  const fitsEverywhere = count > 1 && stretches.join(everywhere.toLowerCase()) === wanted.toLowerCase();
  const once = stretches.slice(1, MOST_LEAVES).flatMap((_, index) => {
    const from = stretches.slice(0, index + 1).join(piece).length;
    const [before, after] = [old.slice(0, from), old.slice(from + piece.length)];
    const fits = wanted.length >= before.length + after.length && wanted.startsWith(before) && wanted.endsWith(after);
    return fits ? wanted.slice(from, wanted.length - after.length) : [];
  });
  return fitsEverywhere ? [everywhere, ...once] : once;
}
