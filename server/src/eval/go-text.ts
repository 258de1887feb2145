// Numbers and strings as Go prints them, and so as Terraform does.
import Big from "big.js";

const TO_ESCAPE = /["\\]|[^ \p{L}\p{M}\p{N}\p{P}\p{S}]/gu;
const SHORT_ESCAPES = new Map(
  Object.entries({ a: "\x07", b: "\b", f: "\f", n: "\n", r: "\r", t: "\t", v: "\v", '"': '"', "\\": "\\" }).map(
    ([letter, character]) => [character, `\\${letter}`],
  ),
);

/** `%g`: with an exponent if it is large or tiny. With no `precision`, it keeps every digit. */
export function generalForm(digits: string, precision?: number): string {
  const number = precision ? new Big(digits).prec(precision, Big.roundHalfEven) : new Big(digits);
  return number.e < -4 || number.e >= (precision ?? 6) ? withLongExponent(number.toExponential()) : number.toFixed();
}

/** An exponent has at least two digits. */
export function withLongExponent(text: string): string {
  return text.replace(/(?<=e[+-])\d$/, "0$&");
}

/** `%q`. */
export function goQuoted(text: string): string {
  return `"${text.replace(TO_ESCAPE, escaped)}"`;
}

function escaped(character: string): string {
  const code = character.codePointAt(0) ?? 0;
  const [letter, width] = code < 0x80 ? ["x", 2] : code <= 0xffff ? ["u", 4] : ["U", 8];
  return SHORT_ESCAPES.get(character) ?? `\\${letter}${code.toString(16).padStart(width, "0")}`;
}
