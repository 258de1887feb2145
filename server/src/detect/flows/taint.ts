// The sources of a value that can hold a secret, or bring a mark.
import type { Evaluated } from "../../eval/evaluated";
import { type Search, type Source, sourcesOf } from "../../eval/sources";

/** For a search that asks about every argument. A secret is handed on in a few steps, not worked out in thousands. */
export const QUICK: Search = { mostSteps: 1000 };

export function taintsOf(value: Evaluated, search?: Search): Source[] {
  return sourcesOf(value, search).filter(isTaint);
}

export function isTaint(source: Source): boolean {
  return source.kind === "literal"
    ? source.isMarked || source.site.expression.kind === "string"
    : source.kind !== "call";
}

/** The text of a source that is a string in the code. */
export function writtenText(source: Source): string | undefined {
  return source.kind === "literal" && source.site.expression.kind === "string"
    ? source.site.expression.value
    : undefined;
}
