// Queries over many things, with one query for each, so that an edit asks again only about those that it reaches.
import { forEachCancellably } from "./cancellation";
import { type Equality, once, oncePer, Query } from "./query";

const NOTHING: readonly never[] = [];

/** For a list that no edit changes. `isSame` compares two of the items that are found. */
export function gatherFrom<Thing, Item>(
  things: readonly Thing[],
  ask: (thing: Thing) => readonly Item[],
  isSame?: Equality<Item>,
): () => readonly Item[] {
  const options = itemByItem(isSame);
  const queries = once(() => things.map((thing) => new Query(() => ask(thing), options)));
  return once(() => joined(queries(), (query) => query.get()), options);
}

/** For a list that edits change. A thing keeps its answer for as long as it is the same object. */
export function gather<Thing extends object, Item>(
  things: () => readonly Thing[],
  ask: (thing: Thing) => readonly Item[],
  isSame?: Equality<Item>,
): () => readonly Item[] {
  const options = itemByItem(isSame);
  const answerOf = oncePer(ask, options);
  return once(() => joined(things(), answerOf), options);
}

export function itemByItem<Item>(isSame: Equality<Item> = Object.is): { isSame: Equality<readonly Item[]> } {
  return {
    isSame: (some, others) => some.length === others.length && some.every((one, at) => isSame(one, others[at] as Item)),
  };
}

function joined<Thing, Item>(things: readonly Thing[], itemsOf: (thing: Thing) => readonly Item[]): readonly Item[] {
  const items: Item[] = [];
  forEachCancellably(things, (thing) => {
    for (const item of itemsOf(thing)) items.push(item);
  });
  return items.length === 0 ? NOTHING : items;
}
