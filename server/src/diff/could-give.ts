// Checks a value against code that gives a new one, by the parts of it that stay the same.
import type { Step } from "../base/path";
import type { Evaluated } from "../eval/evaluated";
import { entriesOf, itemsOf } from "../eval/members";
import { callBehind } from "../eval/origin";
import { toValue } from "../eval/plain";
import { isEmpty, isOpaque, isSame, isZero, type Match } from "../value/compare";
import { decodeJson, encodeJson } from "../value/json";
import { asString, partOf, partsOf, type Value } from "../value/value";
import {
  ANY_TEXT,
  fixedForm,
  formOfCall,
  holdsTimeAfter,
  isBare,
  joinForms,
  matchForm,
  type TextForm,
} from "./text-forms";

const DEEPEST = 10;

export interface Reading {
  /** The value was made no later than this. */
  readonly latest?: Date;
  /** Inside `jsonencode`, nothing converts between types or adds a key. */
  readonly isEncoded?: boolean;
}

/** `same` when only this very code can have given the value, and `different` when a part of it rules the value out. */
export function couldGive(code: Evaluated, value: Value, reading: Reading): Match {
  if (isOpaque(value) || value.kind === "secret") return "undecidable";
  const [encoded] = callBehind(code, "jsonencode")?.from ?? [];
  if (encoded) return couldEncode(encoded, value, reading);
  const members = entriesOf(code) ?? [...(itemsOf(code)?.entries() ?? [])];
  if (members.length > 0)
    return couldGiveMembers(members, value, code.origin.kind !== "body" && code.origin.kind !== "blocks", reading);

  const written = toValue(code);
  if (isSame(written, value)) return "same";
  if (reading.isEncoded && !isOpaque(written) && written.kind !== "secret") {
    // A variable's type may have turned "1" into 1.
    return asString(written) !== undefined && asString(written) === asString(value) ? "undecidable" : "different";
  }
  if (isEmpty(written) || isEmpty(value)) return isEmpty(written) && isEmpty(value) ? "same" : "different";
  const text = asString(value);
  if (text === undefined) return "undecidable";
  const form = formOf(code);
  const match = matchForm(form, text);
  if (match === "same" && reading.isEncoded && value.kind !== "string") return "undecidable";
  // The author may have taken a `timeadd` away, or a clock may be wrong.
  if (match === "same" && reading.latest && holdsTimeAfter(form, text, reading.latest)) return "undecidable";
  return match === "different" && isBare(form) ? "undecidable" : match;
}

function couldEncode(code: Evaluated, value: Value, reading: Reading): Match {
  const document = decodeJson(value);
  const match = couldGive(code, document ?? value, { ...reading, isEncoded: true });
  // Another layout, or a repeated key, is someone's edit in a field that stores text.
  return match === "same" && (!document || encodeJson(document) !== asString(value)) ? "undecidable" : match;
}

function couldGiveMembers(
  members: readonly (readonly [Step, Evaluated])[],
  value: Value,
  isLiteral: boolean,
  reading: Reading,
): Match {
  const written = new Set(members.map(([key]) => key));
  const held = new Set(partsOf(value).map(([key]) => key));
  const matches = [
    ...members.map(([key, member]) =>
      reading.isEncoded && !held.has(key) ? "different" : couldGive(member, partOf(value, key), reading),
    ),
    ...partsOf(value).map(([key, part]): Match => {
      if (written.has(key)) return "same";
      if (reading.isEncoded || typeof key === "number" || (isLiteral && !isEmpty(part))) return "different";
      // A provider adds attributes to a block, and the author may have taken one out.
      return (isLiteral ? part.kind === "null" : isZero(part)) ? "same" : "undecidable";
    }),
  ];
  return matches.find((match) => match === "different") ?? matches.find((match) => match === "undecidable") ?? "same";
}

function formOf(code: Evaluated, depth = 0): TextForm {
  const constant = asString(toValue(code));
  if (constant !== undefined) return fixedForm(constant);
  const { origin } = code;
  if (origin.kind !== "derived" || origin.path || depth > DEEPEST) return ANY_TEXT;
  const expression = origin.site?.expression;
  const forms = (): TextForm[] => origin.from.map((operand) => formOf(operand, depth + 1));
  if (expression?.kind === "template") return joinForms(forms());
  return expression?.kind === "call" && !expression.expandsLast ? formOfCall(expression.name, forms()) : ANY_TEXT;
}
