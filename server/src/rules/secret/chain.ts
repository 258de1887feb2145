import { text } from "../../base/text";
import { placeOfHop } from "../../eval/locate";
import type { Hop } from "../../eval/origin";
import type { Related } from "../rule";

/** The locals, variables and outputs that a value passes, from its source to where it is used. */
export function chainOf(trail: readonly Hop[]): Related[] {
  return trail
    .toReversed()
    .flatMap((hop) => (hop.name ? { place: placeOfHop(hop), message: text`It passes through ${hop.name}` } : []));
}
