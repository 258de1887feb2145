/** A `Map` or a `WeakMap`. */
interface Store<Key, Item> {
  has(key: Key): boolean;
  get(key: Key): Item | undefined;
  set(key: Key, item: Item): unknown;
}

export function getOrCreate<Key, Item>(map: Store<Key, Item>, key: Key, create: () => Item): Item {
  if (!map.has(key)) map.set(key, create());
  return map.get(key) as Item;
}

export function groupBy<Key, Item>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) getOrCreate(groups, keyOf(item), () => []).push(item);
  return groups;
}

/** Computes on the first call, and answers later calls with that result. */
export function once<Result>(compute: () => Result): () => Result {
  let done: { result: Result } | undefined;
  return () => (done ??= { result: compute() }).result;
}

export function isDefined<Item>(item: Item | undefined): item is Item {
  return item !== undefined;
}
