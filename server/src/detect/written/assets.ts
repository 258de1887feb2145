// What a file holds that the code reads: a template, a script, a key, or a configuration.
import { getOrCreate } from "../../base/collections";
import { lastName } from "../../base/path";
import { contains, LineIndex } from "../../base/position";
import type { BlockInstance } from "../../modules/instances";
import type { Call, SourceFile } from "../../syntax/syntax";
import { isEvident } from "../classify";
import type { Credential } from "../credential";
import { privateKeysIn } from "../forms/private-keys";
import { TOKEN_SIGN, tokensIn } from "../forms/tokens";
import { isSecretName } from "../names";
import { isExampleInComment } from "./comments";
import { secretsWrittenIn, withKeysJoined } from "./in-text";
import { valuePositionsOf } from "./value-positions";

const API_DESCRIPTION =
  /\b(?:openapi|swagger|asyncapi)["']? ?: *["']?\d|json-schema\.org\/|\bopenAPIV3Schema\b|schemas\.xmlsoap\.org\/wsdl\//;
/** Anyone can make a JSON Web Token, and each starts so. */
const SAMPLE_JWT = "eyJ";

/** Tokens and private keys, whose form needs no name to give them away. */
export function issuedIn(text: string, hasTokenSign = TOKEN_SIGN.test(text)): Credential[] {
  const tokens = hasTokenSign ? tokensIn(text).filter(({ strength }) => strength === "certain") : [];
  return [...tokens, ...(text.includes("PRIVATE KEY") ? withKeysJoined(privateKeysIn(text)) : [])];
}

export function isSelfEvident({ isLineOfKey }: Credential, value: string): boolean {
  return isLineOfKey === true || issuedIn(value).length > 0;
}

export type Reader = Call | SourceFile;

export interface Searched {
  readonly file: SourceFile;
  readonly credentials: readonly Credential[];
}

/** A result lives as long as the code that reads the file, and is used for as long as the text is the same. */
const results = new WeakMap<Reader, Map<string, Searched>>();

export function searched(path: string, text: string, reader: Reader): Searched {
  const known = getOrCreate(results, reader, () => new Map<string, Searched>());
  const last = known.get(path);
  const result = last?.file.text === text ? last : { file: plainFile(path, text), credentials: secretsOfFile(text) };
  known.set(path, result);
  return result;
}

/** The description of an API is full of sample values, so only what an issuer's format proves counts there. */
function secretsOfFile(text: string): Credential[] {
  if (API_DESCRIPTION.test(text)) return issuedIn(text).filter(({ start }) => !text.startsWith(SAMPLE_JWT, start));
  return secretsWrittenIn(text).map((found) =>
    isExampleInComment(found, text) ? { ...found, strength: "faint" } : found,
  );
}

function plainFile(path: string, text: string): SourceFile {
  const body = { start: 0, end: text.length, attributes: [], blocks: [] };
  return { path, text, lines: new LineIndex(text), syntax: "native", body, comments: [], errors: [] };
}

/** As in `password = file("admin.txt")`. */
export function wholeFileSecret(text: string, call: Call, { declaration }: BlockInstance): Credential[] {
  const value = text.trim();
  if (/\s/.test(value)) return [];
  const valuePosition = valuePositionsOf(declaration.block).find(({ expression }) => contains(call, expression));
  const name = valuePosition ? lastName(valuePosition.path) : "";
  if (!isSecretName(name) || !isEvident(name, value, true)) return [];
  const start = text.indexOf(value);
  return [{ start, end: start + value.length, what: "a secret", strength: "likely", name }];
}
