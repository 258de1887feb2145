// Passwords that no `name = value` gives away: in the commands of a boot script, in SQL, and in what people write.
import { once } from "../base/collections";
import { matchesIn } from "../base/matches";
import { type Credential, groupSpan } from "./credential";
import { lookOf } from "./looks";

const QUOTE = String.raw`(?:\\{0,4}["'])`;
const WORD = String.raw`([^\s"'\\]{6,256})`;

/** Each has one group, which holds the password. */
const IDIOMS = [
  String.raw`(?:password|client_secret|identified (?:with \w{1,40} )?by) ${QUOTE}${WORD}`,
  String.raw`password (?:is|was) (?:${QUOTE}|(?=\S{0,64}\d)(?!\w{1,20}-[a-z]{1,20}ed\b))${WORD}`,
  String.raw`(?:requirepass|masterauth|ConvertTo-SecureString(?: -String)?) ${QUOTE}?${WORD}`,
  String.raw`(?:redis-cli [^\n]{0,200}?(?<= )-a|net user [\w.-]{1,64}) ${QUOTE}?${WORD}`,
  String.raw`echo ${QUOTE}?[\w.-]{1,64}:${WORD}${QUOTE}? ?\| ?(?:sudo )?chpasswd`,
  String.raw`echo (?:-n )?${QUOTE}?${WORD}${QUOTE}? ?\|[^\n|]{0,200}?(?:--password-stdin|passwd --stdin)`,
  String.raw`:([^\s"'\\:]{6,256})@(?:tcp|unix)\(`,
  String.raw`jdbc:oracle:\w{1,8}:\w{1,64}/${WORD}@`,
  String.raw`keyName${QUOTE}: ?${QUOTE}\w{1,20}${QUOTE},[^{}]{0,120}?value${QUOTE}: ?${QUOTE}${WORD}`,
];
const anyIdiom = once(() => new RegExp(IDIOMS.join("|"), "dgi"));
/** A word that each of them holds. */
export const IDIOM_SIGN = /pass|secret|identified|auth|securestring|redis-cli|net user|@(?:tcp|unix)|jdbc:|keyname/i;

const COMMENT = /(?<!\S)(?:#|\/\/|\/\*) ?[^\n]{1,400}/g;
export const ABOUT_SECRET = /pass|pwd|secret|token|key|credential|login/i;
/** With a digit, and neither an address nor a path. */
const COMMENT_WORD = /(?<=[\s"'`(#])(?=[^\s"'`]{0,64}\d)[\w!@$%^&*?~+=-]{8,128}(?=[.,;:]?(?:[\s"'`)]|$))/g;
const LINE_CONTEXT = 200;

export function idiomsIn(text: string): Credential[] {
  return matchesIn(text, anyIdiom()).flatMap((match) => {
    const span = groupSpan(match, IDIOMS.findIndex((_, index) => match[index + 1] !== undefined) + 1);
    return isUnlikelyWord(text.slice(span.start, span.end)) ? { ...span, what: "a password", strength: "likely" } : [];
  });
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
  return ["mixed", "random"].includes(lookOf(word));
}
