// Headers whose value has a syntax of its own, of which only some parts are secret.
import type { Span } from "../../base/position";
import { COOKIE_ATTRIBUTE, HARMLESS_COOKIE } from "../../facts/cookies";
import { classify } from "../classify";
import { type Credential, groupSpan } from "../credential";
import { isPlaceholder } from "../placeholders";
import { isBlank, judgedPartOf } from "./verdicts";

const COOKIE_HEADER = /cookies?$/i;
const AUTHORIZATION_HEADER = /authorization$/i;
/** A comma parts two cookies only before a name. Go parts them by a space. */
const COOKIE =
  /(?<![^\s;,])([^\s;,="]{1,200})=(\\?"[^"]*"|[^\s;,]*(?:(?:,(?! |[^\s;,=]{1,200}=)| (?=[^\s;,=]{1,80}(?:;|$)))[^\s;,]*){0,256})/dg;
const SCHEME =
  /^(?:bearer|basic|digest|token|negotiate|ntlm|oauth|ssws|splunk|\w*key\w*|\w+token|[a-z\d]+-[\w-]*(?:hmac|sha)[\w-]*|[a-z]{2,12}(?= \S{16})) +(?=\S)/i;
const PARAMETER = /(?<![^\s,;])([\w-]{1,40}) ?= ?(?!=)\\?"?([^\s,;"\\]+)/dg;
/** They say who signs what, and log nobody in. */
const PUBLIC_PARAMETER =
  /^(?:credential|signedheaders|headers|realm|uri|username|algorithm|qop|nc|keyid|oauth_(?:version|timestamp|signature_method))$/i;
const AUTHORIZATION = "the credential of an Authorization header";

/** The secrets in a header's value, which the spans are relative to. Nothing for other headers, or if it doesn't parse. */
export function headerSecretsIn(name: string, value: string): Credential[] | undefined {
  if (COOKIE_HEADER.test(name)) return cookiesIn(value);
  return AUTHORIZATION_HEADER.test(name) ? authorizationIn(value) : undefined;
}

function cookiesIn(header: string): Credential[] | undefined {
  const cookies = [...header.matchAll(COOKIE)];
  if (cookies[0]?.index !== 0) return undefined;
  return cookies.flatMap((cookie): Credential | [] => {
    const [, name = "", written = ""] = cookie;
    const span = unquoted(header, groupSpan(cookie, 2));
    const value = header.slice(span.start, span.end);
    if ((cookie.index > 0 && COOKIE_ATTRIBUTE.test(name)) || isBlank(value)) return [];
    const isSession = !HARMLESS_COOKIE.test(name) && written.length >= 12 && classify(judgedPartOf(value)) === "random";
    return { ...span, what: "a session cookie", strength: isSession ? "likely" : "faint", name };
  });
}

function unquoted(text: string, { start, end }: Span): Span {
  const quote = /^\\?"/.exec(text.slice(start, end))?.[0] ?? "";
  return quote !== "" && end - start >= quote.length * 2
    ? { start: start + quote.length, end: end - quote.length }
    : { start, end };
}

function authorizationIn(header: string): Credential[] | undefined {
  const start = SCHEME.exec(header)?.[0].length;
  if (start === undefined) return undefined;
  const parameters = [...header.matchAll(PARAMETER)];
  const hasParameters = parameters[0]?.index === start && parameters.length > 1;
  const spans = hasParameters
    ? parameters.filter(([, name = ""]) => !PUBLIC_PARAMETER.test(name)).map((parameter) => groupSpan(parameter, 2))
    : [{ start, end: header.length }];
  return spans.flatMap((span): Credential | [] => {
    const token = judgedPartOf(header.slice(span.start, span.end));
    const isEvident =
      !hasParameters && (classify(token) === "random" || (/^basic/i.test(header) && basicLogin(token) !== undefined));
    return isBlank(token) ? [] : { ...span, what: AUTHORIZATION, strength: isEvident ? "certain" : "faint" };
  });
}

const SCHEME_AND_TOKEN =
  /\b(bearer|basic|ssws|(?:api-?)?token|api-?key) {1,16}([\w+/.~:-]{8}[\w+/.~:-]*={0,2})(?![\w=])/dgi;

/** An error quotes a header's value without its name. */
export function schemeTokensIn(text: string): Credential[] {
  return [...text.matchAll(SCHEME_AND_TOKEN)].flatMap((match): Credential | [] => {
    const [, scheme = "", written = ""] = match;
    const token = judgedPartOf(written);
    const isLogin = /^basic$/i.test(scheme) && basicLogin(token) !== undefined;
    // After a bare word such as "token", an id or a path is as likely as a secret.
    const mayBeToken = /^bearer$/i.test(scheme) || (token.length >= 16 && !/[/:]|^[a-f\d-]{36}$/.test(token));
    const isToken = isLogin || (mayBeToken && !isBlank(token) && classify(token) === "random");
    return isToken ? { ...groupSpan(match, 2), what: AUTHORIZATION, strength: "certain" } : [];
  });
}

/** The password in the base64 of `user:password`. */
export function basicLogin(encoded: string): string | undefined {
  const password = /^[!-9;-~]*:([ -~]+)$/.exec(Buffer.from(encoded, "base64").toString("latin1"))?.[1];
  return password === undefined || isPlaceholder(password) ? undefined : password;
}
