export function seeded(seed: number) {
  const below = (limit: number) =>
    Math.floor(((seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32) * limit);
  return { below, pick: <Item>(items: readonly Item[]) => items[below(items.length)] };
}
