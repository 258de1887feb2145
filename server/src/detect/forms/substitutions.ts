// What a script puts in the place of a credential's name, with `sed` or with a call of a setter.
import { matchesIn } from "../../base/matches";
import type { Span } from "../../base/position";
import { type Credential, groupSpan } from "../credential";
import { isNamedLikeCredential, isNameOfCredential } from "../masked-names";
import { maskedLiteral } from "./script-literals";

export const SUBSTITUTION_SIGN = /\b(?:sed|perl) |\breplace\b/i;
export const SETTER_SIGN = /(?:set|change|update|with)\w{2,40}(?:\(|["'],)/i;

/** `s/old/new/`, with any of the usual delimiters. */
const SED =
  /(?<=[\s"';])s([/|#@,:!~%])(?<=\b(?:sed|perl) [^\r\n]{0,400})((?:(?!\1)[^\\\r\n]|\\.){1,200})\1((?:(?!\1)[^\\\r\n]|\\.){1,400})\1/dg;
/** PowerShell's `-replace 'old', 'new'`, and the method of most languages. */
const REPLACE = /(?:-replace |\.replace\()(["'])([^"'\r\n]{1,200})["'], ?["']((?:(?!\1)[^\r\n]){1,400})\1/dgi;
const NAME = /[A-Za-z_][\w.-]*(?<![.-])/g;
/** What parts a name from its value, or puts back what the pattern matched. */
const LEAD = /^(?:\\+\d|[\s"'=:,>]|\\+["'])*/;
const TRAIL = /(?:\\+\d|\\*["'][);, ]{0,3})$/;

/** `SetPassword("…")`, and `Invoke("SetPassword", "…")`. */
const SETTER =
  /\b((?:(?:re)?set|change|update|with)\w{2,40})(?:\(|["'],) ?((?:(?:"[^"\\\r\n]{0,400}"|'[^'\r\n]{0,400}'|[\w$.]{1,80})(?:, ?|(?= ?\)))){1,3})/dgi;
const STRING = /"[^"]*"|'[^']*'/g;

export function substitutedIn(text: string): Credential[] {
  return [...matchesIn(text, SED), ...matchesIn(text, REPLACE)].flatMap((match) => {
    const [, , pattern = "", replacement = ""] = match;
    const name = pattern
      .replaceAll(/\\+[bs]/g, " ")
      .match(NAME)
      ?.find(isNamedLikeCredential);
    if (name === undefined) return [];
    // A whole line is replaced by one that has the name too.
    const repeated = replacement.indexOf(name);
    if (repeated !== -1 && !isNameOfCredential(name)) return [];
    return maskedLiteral(text, valueIn(text, groupSpan(match, 3), repeated === -1 ? 0 : repeated + name.length), name);
  });
}

function valueIn(text: string, { start, end }: Span, offset: number): Span {
  const rest = text.slice(start + offset, end);
  const value = rest.replace(LEAD, "");
  return { start: end - value.length, end: end - (TRAIL.exec(value)?.[0].length ?? 0) };
}

export function setterArgumentsIn(text: string): Credential[] {
  return matchesIn(text, SETTER).flatMap((call) => {
    const [, name = "", operands = ""] = call;
    const { start } = groupSpan(call, 2);
    return (isNameOfCredential(name) ? matchesIn(operands, STRING) : []).flatMap(({ 0: quoted, index }) =>
      maskedLiteral(text, { start: start + index + 1, end: start + index + quoted.length - 1 }, name),
    );
  });
}
