// Ways in which an API hands the same value back in another form.

const mapJson = (text, change) => JSON.parse(text, (key, value) => change(value, key));
const isObject = (value) => value !== null && typeof value === "object" && !Array.isArray(value);
const sortKeys = (value) =>
  isObject(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;

export const compactJson = (text) => JSON.stringify(mapJson(text, sortKeys));

export function unwrapSingletons(text) {
  const unwrap = (value, key) => (key !== "Statement" && Array.isArray(value) && value.length === 1 ? value[0] : value);
  return JSON.stringify(mapJson(text, unwrap));
}

/** Drops comments, blank lines and needless quotes, and opens flow lists. For simple documents only. */
export function plainYaml(text) {
  const openList = (_, indent, key, items) =>
    [`${indent}${key}:`, ...items.split(/, */).map((item) => `${indent}- ${item}`)].join("\n");
  return text
    .replace(/^ *(#.*|---)?\n/gm, "")
    .replace(/"([A-Za-z][\w ./-]*)"/g, "$1")
    .replace(/^( *)(\w+): \[(.+)\]$/gm, openList);
}

export function goDuration(text) {
  const UNITS = { h: 3600, m: 60, s: 1 };
  const total = [...text.matchAll(/(\d+)([hms])/g)].reduce((sum, [, count, unit]) => sum + count * UNITS[unit], 0);
  const [hours, minutes] = [Math.floor(total / 3600), Math.floor(total / 60) % 60];
  return `${hours ? `${hours}h` : ""}${hours || minutes ? `${minutes}m` : ""}${total % 60}s`;
}

export const shortIpv6 = (address) => new URL(`http://[${address}]`).hostname.slice(1, -1);
export const withTrailingDot = (name) => name.replace(/\.?$/, ".");
