// Passwords that no `name = value` gives away: in the commands of a boot script, in SQL, and in what people write.
import { matchesIn } from "../../base/matches";
import { once } from "../../base/query";
import { READS_SECRET } from "../../facts/commands";
import { classify, type Strength } from "../classify";
import { type Credential, groupSpan } from "../credential";
import { argumentAt, secretArgumentsIn } from "../text/commands";
import { isAt, matchFrom, skip } from "../text/cursor";
import { REST } from "../text/prose";
import { isBlank, judgedPartOf } from "../text/verdicts";

interface Idiom {
  /** The source of an expression for what stands right before the argument that holds the password. */
  readonly lead: string;
  /** The argument is `user:password`. */
  readonly hasUser?: boolean;
  /** What must follow the argument. */
  readonly before?: RegExp;
}

const QUOTED = `(?=["'])`;

const IDIOMS: readonly Idiom[] = [
  { lead: String.raw`identified (?:with \w{1,40} )?by ${QUOTED}|(?:with|encrypted|login) password ${QUOTED}` },
  { lead: String.raw`\bpassword\(${QUOTED}|(?:requirepass|masterauth) (?![/-])` },
  { lead: String.raw`(?:\s-u|--user(?:name)?) \S{1,80} -p (?!\d{1,5}\b)` },
  { lead: String.raw`user \S{1,80} identified by (?!password |random )` },
  // How AWS rejects an argument.
  { lead: String.raw`\bvalue (?=')`, before: /' at '[\w.]{0,80}(?:password|secret|secretString|token)'/iy },
  { lead: String.raw`chpasswd <<< ?`, hasUser: true },
  { lead: String.raw`curl [^\n]{0,200}?(?<= )-b (?=["']?[\w.-]{1,80}=)` },
  { lead: String.raw`(?:\s-u|--user)[ =]`, hasUser: true },
  { lead: String.raw`echo (?=[^\n]{0,300}chpasswd)`, hasUser: true, before: /["']? ?\| ?(?:sudo )?chpasswd/y },
  {
    lead: String.raw`(?:echo|printf) (?:-n )?`,
    before: new RegExp(`["']? ?\\|[^\\n|]{0,200}?(?:${READS_SECRET})`, "y"),
  },
];
const anyIdiom = once(() => new RegExp(IDIOMS.map(({ lead }) => `(${lead})`).join("|"), "gi"));
/** A word that each of them holds. */
export const IDIOM_SIGN = /pass|identified|masterauth|curl |echo |printf |-u[ =]|--user|' at '/i;

/** A script tells GitHub Actions to hide the rest of the line. */
export const MASK_COMMAND = /::add-mask::/;
const MASKED_VALUE = new RegExp(`${MASK_COMMAND.source}(${REST.source})`, "dg");

/** Samba parts the two by a percent sign. */
const USER = /(?!\d+:\d+\b)[\w.@-]{1,64}(?::(?!\/\/)|%(?![\dA-F]{2}))/y;

const COMMENT = /(?<!\S)(?:#|\/\/|\/\*) ?[^\n]{1,400}/g;
export const ABOUT_SECRET = /pass|pwd|secret|token|key|credential|login/i;
/** With a digit, and neither an address nor a path. */
const COMMENT_WORD = /(?<=[\s"'`(#])(?=[^\s"'`]{0,64}\d)[\w!@$%^&*?~+=-]{8,128}(?=[.,;:]?(?:[\s"'`)]|$))/g;
const LINE_CONTEXT = 200;

export function idiomsIn(text: string): Credential[] {
  const found: Credential[] = [];
  for (let at = 0, match; (match = matchFrom(anyIdiom(), text, at));) {
    const lead = match;
    const idiom = IDIOMS.find((_, index) => lead[index + 1] !== undefined);
    const argument = argumentAt(text, lead.index + lead[0].length);
    const start = idiom?.hasUser ? skip(USER, text, argument.start) : argument.start;
    const fits = idiom && start !== undefined && (!idiom.before || isAt(idiom.before, text, argument.end));
    const strength = fits && strengthOfPassword(text.slice(start, argument.end));
    if (strength) found.push({ start, end: argument.end, what: "a password", strength });
    // A short argument may be a command in its turn.
    at = strength || argument.end - argument.start > LINE_CONTEXT ? argument.end : argument.start;
  }
  return found;
}

export function commandSecretsIn(text: string): Credential[] {
  return secretArgumentsIn(text).flatMap(({ start, end, isStored }): Credential | [] => {
    const strength = strengthOfPassword(text.slice(start, end));
    // A store holds settings too.
    return strength ? { start, end, what: "a password", strength: isStored ? "faint" : strength } : [];
  });
}

export function declaredSecretsIn(text: string): Credential[] {
  return matchesIn(text, MASKED_VALUE).flatMap((command): Credential | [] =>
    isBlank(command[1] ?? "") ? [] : { ...groupSpan(command, 1), what: "a secret", strength: "faint", name: "secret" },
  );
}

function strengthOfPassword(argument: string): Strength | undefined {
  const password = judgedPartOf(argument);
  if (isBlank(password)) return undefined;
  return password.length >= 6 && isUnlikelyWord(password) ? "likely" : "faint";
}

/** An old password is often kept in a comment, on a line that speaks of one. */
export function commentedIn(text: string): Credential[] {
  return matchesIn(text, COMMENT).flatMap(({ 0: comment, index }) => {
    const before = text.slice(Math.max(0, index - LINE_CONTEXT), index);
    if (!ABOUT_SECRET.test(before.slice(before.lastIndexOf("\n") + 1) + comment)) return [];
    return [...comment.matchAll(COMMENT_WORD)].flatMap(({ 0: word, index: offset }): Credential | [] => {
      const start = index + offset;
      return isUnlikelyWord(word) ? { start, end: start + word.length, what: "a password", strength: "faint" } : [];
    });
  });
}

function isUnlikelyWord(word: string): boolean {
  return ["mixed", "random"].includes(classify(word));
}
