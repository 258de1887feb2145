// Passwords that only one program's syntax gives away.
import { matchesIn } from "../../base/matches";
import { LOGIN_LINES } from "../../facts/login-lines";
import { type Credential, groupSpan } from "../credential";
import { maskedLiteral } from "./script-literals";

export const LOGIN_SIGN = new RegExp(LOGIN_LINES.map(({ sign }) => sign).join("|"), "i");

export function loginLinesIn(text: string): Credential[] {
  return LOGIN_LINES.flatMap(({ form }) => matchesIn(text, form)).flatMap((line) =>
    maskedLiteral(text, groupSpan(line, 1), "password"),
  );
}
