// Finds credentials in any text: by their form, and by the field that they are the value of. The time is linear.
import { mapCancellably } from "../base/cancellation";
import { COLOUR_CODE } from "../base/colours";
import { anySign, matchesIn, times } from "../base/matches";
import { PROMPT_SIGN } from "../facts/commands";
import { STORE_SIGN } from "../facts/secret-stores";
import { SETTING_SIGN } from "./chart-settings";
import type { Strength } from "./classify";
import type { Credential } from "./credential";
import { ABOUT_SECRET, commentedIn, declaredSecretsIn, IDIOM_SIGN, idiomsIn, MASK_COMMAND } from "./forms/idioms";
import { LOGIN_SIGN, loginLinesIn } from "./forms/login-lines";
import { PGPASS_SIGN, pgpassPasswordsIn } from "./forms/pgpass";
import { privateKeysIn } from "./forms/private-keys";
import { INPUT_SIGN, scriptInputsIn } from "./forms/script-inputs";
import { SETTER_SIGN, setterArgumentsIn, SUBSTITUTION_SIGN, substitutedIn } from "./forms/substitutions";
import { SHORTEST_TOKEN, TOKEN_SIGN, tokensIn } from "./forms/tokens";
import { URL_SIGN, urlLoginsIn } from "./forms/urls";
import { CREDENTIAL_HINT } from "./masked-names";
import { NEIGHBOUR_SIGN } from "./neighbours";
import { COMMAND_SIGN } from "./text/commands";
import { COVER_SIGN } from "./text/covers";
import { schemeTokensIn } from "./text/headers";
import { FieldSearch } from "./text/search";

const BASE64_RUN = new RegExp(String.raw`${times(32, /[A-Za-z\d+/]/)}[A-Za-z\d+/]*={0,2}`, "g");
/** Only these letters can start a group that encodes plain text. */
const TEXT_IN_BASE64 = new RegExp(times(8, /[CDI-Za-f][A-Za-z\d+/]{3}/));
/** The option before a `user:password`, as a word of a list. */
const LISTED_USER = /-u(?:ser)?["'\\\r\n]/;
/** A script that is quoted in a string is read again without its escapes, and may name no credential. */
const SCRIPT_SIGNS = [PROMPT_SIGN, LOGIN_SIGN];
const FIELD_SIGNS = [
  CREDENTIAL_HINT,
  STORE_SIGN,
  COMMAND_SIGN,
  COVER_SIGN,
  NEIGHBOUR_SIGN,
  ...SCRIPT_SIGNS,
  LISTED_USER,
  PGPASS_SIGN,
  SETTING_SIGN,
  /\\u00/,
];
const FIELD_SIGN = anySign(FIELD_SIGNS);

interface Finder {
  /** No text without this holds what it finds. It is far cheaper to compile and to run. */
  readonly sign: RegExp;
  readonly find: (text: string) => Credential[];
}

const FORMS: readonly Finder[] = [
  { sign: /-----BEGIN /, find: privateKeysIn },
  { sign: TOKEN_SIGN, find: tokensIn },
  { sign: URL_SIGN, find: urlLoginsIn },
  { sign: /bearer|basic|ssws|token|key/i, find: schemeTokensIn },
  { sign: IDIOM_SIGN, find: idiomsIn },
  { sign: INPUT_SIGN, find: scriptInputsIn },
  { sign: SUBSTITUTION_SIGN, find: substitutedIn },
  { sign: SETTER_SIGN, find: setterArgumentsIn },
  { sign: LOGIN_SIGN, find: loginLinesIn },
  { sign: PGPASS_SIGN, find: pgpassPasswordsIn },
  { sign: MASK_COMMAND, find: declaredSecretsIn },
  { sign: TEXT_IN_BASE64, find: encodedIn },
  { sign: ABOUT_SECRET, find: commentedIn },
];

const OTHER_SIGNS = FORMS.map(({ sign }) => sign).filter((sign) => !FIELD_SIGNS.includes(sign));

const RANKS: Readonly<Record<Strength, number>> = { faint: 0, likely: 1, certain: 2 };

/** If not, no part of the text holds one either. */
export function mayHoldCredential(text: string, mayHoldToken = true): boolean {
  return FIELD_SIGN.test(text) || OTHER_SIGNS.some((sign) => (mayHoldToken || sign !== TOKEN_SIGN) && sign.test(text));
}

/** All that must be masked, in order of position. Those that overlap are joined. */
export function credentialsIn(text: string): Credential[] {
  return joined(foundIn(text));
}

/** Those that are worth a finding. One may be a part of what `credentialsIn` gives. */
export function evidentCredentialsIn(text: string): Credential[] {
  return joined(foundIn(text).filter(isEvident));
}

/** Both of those, from one search. */
export function credentialsByStrengthIn(text: string): Record<"all" | "evident", Credential[]> {
  const found = foundIn(text);
  return { all: joined(found), evident: joined(found.filter(isEvident)) };
}

/** Each is as it was found, so they may overlap. */
export function overlappingCredentialsIn(text: string): Credential[] {
  const found = formsIn(withColoursBlanked(text));
  if (!FIELD_SIGN.test(text)) return found;
  const search = new FieldSearch(text, formsIn);
  search.run();
  return [...found, ...search.found];
}

function foundIn(text: string): Credential[] {
  return isTooShort(text) ? [] : overlappingCredentialsIn(text);
}

function isTooShort(text: string): boolean {
  return text.length < SHORTEST_TOKEN && !/[:= >]/.test(text);
}

function isEvident({ strength }: Credential): boolean {
  return strength !== "faint";
}

function formsIn(text: string): Credential[] {
  const finders = FORMS.filter(({ sign }) => sign.test(text));
  return finders.length === 0 ? [] : mapCancellably(finders, ({ find }) => find(text)).flat();
}

/** The surest of those that overlap says what they are. Of two as sure, that is the one found by its form. */
export function joined(found: readonly Credential[]): Credential[] {
  if (found.length < 2) return [...found];
  const apart: Credential[] = [];
  for (const next of found.toSorted((one, other) => one.start - other.start)) {
    const last = apart.at(-1);
    if (!last || next.start >= last.end) apart.push(next);
    else {
      const surest = RANKS[next.strength] > RANKS[last.strength] ? next : last;
      apart[apart.length - 1] = { ...surest, start: last.start, end: Math.max(last.end, next.end) };
    }
  }
  return apart;
}

function withColoursBlanked(text: string): string {
  return text.replace(COLOUR_CODE, ({ length }) => " ".repeat(length));
}

/** A boot script or a manifest in base64 is as readable as a plain one. */
function encodedIn(text: string): Credential[] {
  const decoded = (run: string): string => Buffer.from(run, "base64").toString("latin1");
  return matchesIn(text, BASE64_RUN).flatMap(({ 0: run, index }) => {
    const isText = /^[ -~\t\r\n]+$/.test(decoded(run.slice(0, 32)));
    const inner = isText ? credentialsIn(decoded(run)) : [];
    const surest = inner.find(isEvident) ?? inner[0];
    return surest
      ? { start: index, end: index + run.length, what: `${surest.what} in base64`, strength: surest.strength }
      : [];
  });
}
