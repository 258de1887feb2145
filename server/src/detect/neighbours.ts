// Records in which one key says what another holds. Plans, code, documents and logs all ask here.
import { ORDINARY_HEADER, ORIGIN_HEADERS, REQUEST_MATCHES } from "../facts/request-parts";
import { credentialOfFile } from "./file-names";
import { isNamedLikeCredential } from "./masked-names";

export interface Surroundings {
  /** The key of the record, or of the list that it is in. */
  readonly within: string;
  /** The strings and switches under the record's keys that match, also in nested records. */
  readonly textsUnder: (key: RegExp) => readonly string[];
}

const DEEPEST_NEIGHBOUR = 4;
/** No name stands among more parts than this. It keeps the search linear. */
const WIDEST_NEIGHBOUR = 16;

/** A switch beside a `value` that tells the service to hide it. */
export const SECRET_SWITCH = /^(?:is_?)?(?:sensitive|secret|secured?|masked|encrypted)$/i;
/** Without this or a credential's name, no neighbour in a text protects a value. */
export const NEIGHBOUR_SIGN = /sensitive|secure|masked|encrypted|custom_?header/i;

const HEADER_VALUE = /^(?:header_?)?value$/i;
const HEADER_NAME = /^(?:header_?)?name$/i;
const CONTENT = /^(?:contents?(?:_?base64)?|value)$/i;
const PATH = /^(?:path|file_?(?:name|path)|dest(?:ination)?)$/i;
/** One test rules out nearly every key. */
export const ANY_VALUE = new RegExp(
  [HEADER_VALUE, CONTENT, ...REQUEST_MATCHES.map(({ value }) => value)].map(({ source }) => source).join("|"),
  "i",
);

/** The credential's name that a record gives to what is under one of its keys. */
export function labelInRecord(key: string, around: Surroundings): string | undefined {
  if (!ANY_VALUE.test(key)) return undefined;
  return labelOfMatch(key, around) ?? labelOfContent(key, around) ?? labelOfOriginHeader(key, around);
}

function labelOfMatch(key: string, { textsUnder }: Surroundings): string | undefined {
  return REQUEST_MATCHES.flatMap(({ value, part }) => (value.test(key) ? textsUnder(part) : [])).find(
    isNamedLikeCredential,
  );
}

/** A file that is to be written, or a step of a JSON Patch. */
function labelOfContent(key: string, { textsUnder }: Surroundings): string | undefined {
  const [path] = CONTENT.test(key) ? textsUnder(PATH) : [];
  return path && credentialOfFile(path.replaceAll("\\", "/").replace(/(?:\/(?:\d+|-|value)){1,2}$/, ""));
}

function labelOfOriginHeader(key: string, { within, textsUnder }: Surroundings): string | undefined {
  if (!HEADER_VALUE.test(key) || !ORIGIN_HEADERS.test(within)) return undefined;
  // Plan text leaves out a name that is unchanged.
  return textsUnder(HEADER_NAME).some((name) => ORDINARY_HEADER.test(name)) ? undefined : "origin_key";
}

/** The texts at the leaves of any kind of tree. */
export function textsAmong<Node>(
  nodes: readonly Node[],
  textOf: (node: Node) => string | undefined,
  partsOf: (node: Node) => readonly Node[],
  depth = DEEPEST_NEIGHBOUR,
): string[] {
  return nodes
    .slice(0, WIDEST_NEIGHBOUR)
    .flatMap((node) => textOf(node) ?? (depth > 0 ? textsAmong(partsOf(node), textOf, partsOf, depth - 1) : []));
}
