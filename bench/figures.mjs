// A row of the benchmark gives lines: each a figure, most of them beside a reference, and whether it meets its target.

/** Memory counts as flat if it grows by no more than this. */
export const FLAT = 1.1;

function amount(value, unit) {
  return `${value.toLocaleString("en", { maximumFractionDigits: value < 100 ? 1 : 0 })} ${unit}`;
}

/** Without `most`, the line is only for information. */
export function ratio(what, unit, value, reference, most) {
  const times = value / reference;
  const cells = [what, amount(value, unit), amount(reference, unit), `${times.toFixed(2)}×`];
  return most === undefined ? { cells } : { cells: [...cells, `≤ ${most}×`], holds: times <= most };
}

export function ceiling(what, unit, value, most) {
  return { cells: [what, amount(value, unit), "", "", `≤ ${amount(most, unit)}`], holds: value <= most };
}

export function note(words) {
  return { cells: [words] };
}

const WIDTHS = [11, 11, 8, 10];

export function format({ cells: [what, ...figures], holds }) {
  const verdict = holds === undefined ? "" : holds ? "  met" : "  MISSED";
  return `  ${what.padEnd(34)}${figures.map((cell, at) => cell.padStart(WIDTHS[at])).join("")}${verdict}`.trimEnd();
}

export const HEADINGS = { cells: ["", "measured", "reference", "ratio", "target"] };
