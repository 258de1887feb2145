export const json = JSON.stringify;

export const range = (length) => Array.from({ length }, (_, index) => index);

export const isNested = (value) => typeof value === "object" && value !== null;

export const fill = (keys, value) => Object.fromEntries(keys.map((key) => [key, value]));

export const widest = (texts) => Math.max(...texts.map((text) => text.length));

export const compare = (a, b) => (a < b ? -1 : Number(a > b));

export function mapValues(object, map) {
  return Object.fromEntries(Object.entries(object).map(([key, value]) => [key, map(value)]));
}

/** A copy with its keys in order, as Terraform writes them. */
export function sorted(object, without = []) {
  const keys = Object.keys(object).filter((key) => !without.includes(key));
  return Object.fromEntries(keys.sort().map((key) => [key, object[key]]));
}
