const MINUTE = 60_000;
const UNITS = [
  ["day", 24 * 60 * MINUTE],
  ["hour", 60 * MINUTE],
  ["minute", MINUTE],
] as const;

export function count(number: number, noun: string): string {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}

export function age(time: number): string {
  const elapsed = Date.now() - time;
  const found = UNITS.find(([, length]) => elapsed >= length);
  return found ? `${count(Math.floor(elapsed / found[1]), found[0])} ago` : "just now";
}

/** For labels in which VS Code would draw `$(name)` as an icon. */
export function literal(text: string): string {
  return text.replaceAll("$(", "\\$(");
}
