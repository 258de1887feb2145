import type { Template } from "../../syntax/syntax";
import { convert } from "../convert";
import {
  ERROR,
  type Evaluated,
  isError,
  makeString,
  marksInAny,
  sizeOf,
  UNTRACED,
  withMarks,
  withOrigin,
} from "../evaluated";
import { unknownFrom } from "../members";
import type { Scope, Site } from "../scope";
import { STRING } from "../types";

export function evaluateTemplate(expression: Template, scope: Scope): Evaluated {
  const parts = expression.parts.map((part) => scope.evaluate(part));
  const [only] = parts;
  // `"${x}"` is `x` itself, of whichever type.
  if (only && parts.length === 1 && expression.form === "quoted") return only;
  return joined(parts, { expression, scope });
}

export function joined(parts: readonly Evaluated[], site: Site): Evaluated {
  const texts = parts.map((part) => convert(part, STRING));
  if (texts.some((text) => isError(text) || text.data.kind === "null")) return ERROR;
  if (texts.some(({ data }) => data.kind === "unknown")) return unknownFrom({ site, from: parts });
  if (!site.scope.budget.afford(texts.reduce((size, text) => size + sizeOf(text), 0))) return UNTRACED;
  const text = makeString(texts.map(({ data }) => (data.kind === "string" ? data.value : "")).join(""));
  const marks = marksInAny(parts);
  return withMarks(withOrigin(text, { kind: "derived", site, from: parts }), marks);
}
