import type { NameText } from "../../base/names";
import { type Text, text } from "../../base/text";

/**
 * - `proved`: no plan of this code looks like this.
 * - `likely`: one seldom does. The plan is called stale, but is never left unjudged.
 * - `open`: one may well. That is no ground to call the plan stale, nor to pass it.
 */
export type Proof = "proved" | "likely" | "open";

/** One way in which a plan is not what the code and the state would give now. */
export interface Difference {
  /** A clause, such as "the code declares `x`, which the plan doesn't know". It has not passed the output mask yet. */
  readonly why: Text;
  readonly proof: Proof;
  /** The resource instances that it affects. */
  readonly addresses: readonly NameText[];
  /** For a module's input: the call. All in it is affected, unless a value shows which resources are. */
  readonly within?: NameText;
  /** Whether a fix makes it. That takes a search of the whole plan, which a keystroke can do without. */
  readonly isFix?: () => boolean;
}

export const ALWAYS = (): boolean => true;

export function unknownBlock(name: NameText): Text {
  return text`the code declares ${name}, which the plan doesn't know`;
}

export function undeclaredBlock(name: NameText): Text {
  return text`the plan has ${name}, which the code doesn't declare`;
}

export function otherArgument(name: NameText, block: NameText): Text {
  return text`the code's ${name} of ${block} is not the one that was planned`;
}
