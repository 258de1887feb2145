// The lists of a pull request comment, cut to the room that there is.
import { markdown } from "../../base/markdown";
import type { Text } from "../../base/text";
import { printable } from "../terminal";
import { labelOf, type Row } from "./changes";

export interface Section {
  readonly title?: string;
  /** For the heading, where an item stands for several. */
  readonly count?: number;
  readonly isFolded?: boolean;
  readonly items: readonly string[];
  /** The same items in ever fewer words. They are tried before any item is left out. */
  readonly briefer?: readonly (() => readonly string[])[];
}

/** Open sections are served before folded ones, each with an even share of what is left, so none starves another. */
export function withinBudget(sections: readonly Section[], budget: number): string[] {
  const rendered = new Map<Section, string>();
  let left = budget;
  for (const isFolded of [undefined, true]) {
    const peers = sections
      .filter((section) => section.isFolded === isFolded)
      .sort((one, other) => sizeOf(one.items) - sizeOf(other.items));
    for (const [index, section] of peers.entries()) {
      const shown = sectionText(section, left / (peers.length - index));
      rendered.set(section, shown);
      left -= shown.length;
    }
  }
  return sections.flatMap((section) => rendered.get(section) ?? []);
}

export function sizeOf(items: readonly string[]): number {
  return items.reduce((sum, { length }) => sum + length + 1, 0);
}

function sectionText({ title, count, isFolded, items: full, briefer = [] }: Section, room: number): string {
  const items = briefer.reduce((best, next) => (sizeOf(best) <= room ? best : next()), full);
  let used = 0;
  const kept = items.filter(({ length }) => (used += length + 1) <= room);
  const cut = kept.length < items.length ? [`- … ${items.length - kept.length} more did not fit in a comment.`] : [];
  const list = [...kept, ...cut].join("\n");
  if (title === undefined) return list;
  const heading = `${title} (${count ?? items.length})`;
  return isFolded ? `<details><summary>${heading}</summary>\n\n${list}\n\n</details>` : `### ${heading}\n\n${list}`;
}

export function rowItem({ effect, words }: Row): string {
  return `- **${labelOf(effect)}** ${markdownOf(words)}`;
}

export function item(words: Text): string {
  return `- ${markdownOf(words)}`;
}

export function markdownOf(words: Text): string {
  return printable(markdown(words));
}
