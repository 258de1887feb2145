// The login inside a URL or a data source name. People paste a password there without encoding it.
import { matchesIn } from "../../base/matches";
import { classify } from "../classify";
import { type Credential, groupSpan } from "../credential";
import { isBlank } from "../text/verdicts";

export const URL_SIGN = /:\/\/|@(?:tcp6?|unix)\(|jdbc:oracle/;

/** Each has one group, which holds the password. It reaches to the last `@` before the host. */
const LOGINS = [
  // After a port or an interpolation, an `@` is part of the path.
  /:\/\/[^\s:/"'\\[]{0,128}:(?!\d{1,5}[/?#"',]|\$\{[^{}]{1,200}\}\/)((?:(?!:\/\/|",|":)[^\s]){1,512})@(?=[\w[$/-])/dg,
  /(?<![\w.-])[\w.-]{1,64}:(?!\/\/)((?:(?!=\w{1,64}:)[^\s"]){1,256})@(?:tcp6?|unix)\(/dg,
  /jdbc:oracle:\w{1,8}:\w{1,64}\/(\S{1,256})@/dg,
  // Only quotes show that a space is part of a URL.
  /(?:^|["'])[\w+:]{1,40}:\/\/[\w.%-]{0,128}:(?!\d{1,5}\b)([^\s"'/@]{1,64}(?: [^\s"'/@]{1,64}){1,8})@(?=[\w[$-])/dg,
];
/** Git hosts take a token in place of a user name. A Sentry address, which is public, ends in a number. */
const URL_TOKEN = /:\/\/([\w-]{20,255})(?::(?:x-oauth-basic)?)?@(?![\w.:-]{1,255}\/\d+\b)/dg;
/** Whoever knows the address of a hook or an invitation can use it. */
const PATH_KEY = /\/(?:(?:(?:web)?hooks?|tokens?|import|invites?)\/|bot\d{6,12}:)([A-Za-z\d][\w-]{23,255})/dg;
/** The host, and a path or a query that has an `@` of its own. */
const HOST_AND_MORE = /@[\w-]+(?:\.[\w-]+)+(?::\d+)?[/?,]|@[\w-]+:\d+[/?,]/;

export function urlLoginsIn(text: string): Credential[] {
  return [...(text.includes("@") ? loginsIn(text) : []), ...matchesIn(text, PATH_KEY).flatMap(pathKeyOf)];
}

function loginsIn(text: string): Credential[] {
  const forms = LOGINS.filter((_, index) => index !== 1 || /@(?:tcp6?|unix)\(/.test(text));
  return [
    ...forms.flatMap((form) => matchesIn(text, form).flatMap(passwordOf)),
    ...matchesIn(text, URL_TOKEN).flatMap(tokenOf),
  ];
}

function passwordOf(login: RegExpExecArray): Credential | [] {
  const [, written = ""] = login;
  const password = written.slice(0, HOST_AND_MORE.exec(written)?.index);
  if (isBlank(password)) return [];
  const { start } = groupSpan(login, 1);
  const look = classify(password);
  // `postgres://app:mypassword@localhost` is how documentation spells a login.
  const isEvident = look !== "stand-in" && (look !== "words" || !/^[a-z_-]+$/i.test(password));
  return { start, end: start + password.length, what: "a password", strength: isEvident ? "certain" : "faint" };
}

function tokenOf(login: RegExpExecArray): Credential | [] {
  const [, token = ""] = login;
  const isKey = classify(token) === "random" && !/^[a-f\d-]{36}$/.test(token);
  return isKey ? { ...groupSpan(login, 1), what: "the key in a URL", strength: "certain" } : [];
}

function pathKeyOf(step: RegExpExecArray): Credential | [] {
  const isKey = classify(step[1] ?? "") === "random";
  return isKey ? { ...groupSpan(step, 1), what: "the key in a URL", strength: "faint" } : [];
}
