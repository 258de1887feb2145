// Which strings of a protected value are looked for elsewhere. Too few leak, and too many make a report unreadable.
import { textInBase64 } from "../../value/base64";
import type { Leaf } from "../../value/masker";
import { classify, strengthOf } from "../classify";
import { isDescriptive, isNamedLikeCredential, isNameOfCredential } from "../masked-names";
import { kindOfName, mayPointAtSecret } from "../names";
import { isPlaceholder } from "../placeholders";
import { protectedPartsOf } from "../places/in-documents";
import { isPlainlyPublic } from "../plain-values";
import { credentialsIn } from "../scan";
import { basicLogin } from "../text/headers";

/** A line this long is unlikely to stand elsewhere by chance. */
const TELLING_LINE = 24;
const SHORTEST_MEMBER = 8;
/** A network, a time, a range or a region. */
const SETTING = /^(?:\d+[\s.:/*,-][\d\s.:/*,TZ-]*|[a-z]+(?:-[a-z]+)?-?(?:north|south|east|west|central)+-?\d[a-z]?)$/;
const SETTING_NAME = /(?:^|_)(?:env|environment|stage|tier|engine|protocol|status|class|size|zone|location)$/i;
/** What a secret is put together with: a word, a host, a path or a URL. */
const INGREDIENT = /^(?:[A-Z]?[a-z]{1,11}|[A-Z_]+|[a-z\d-]+(?:\.[a-z\d-]+)+(?::\d+)?|(?:\w+:\/)?\/[\w./:-]*)$/;

/** The strings to mask for one string of a sensitive value: itself, its lines, and the credentials inside it. */
export function filterSecrets(leaf: Leaf): string[] {
  const { text } = leaf;
  const inner = credentialsIn(text).map(({ start, end }) => text.slice(start, end));
  const lines = /\n./.test(text) ? text.split("\n").map((line) => line.trim()) : [];
  const isSecret = isWorthMasking(leaf) || inner.length > 0;
  const whole = isSecret ? [text, text.trim(), ...decodingOf(text)] : [];
  const logins = [text, ...inner].flatMap((part) => (isBase64(part) && basicLogin(part)) || []);
  return [...whole, ...inner, ...logins, ...lines.filter(isTellingLine), ...fieldsOf(text)].filter(Boolean);
}

/** The words that may be the secret which a script or a URL was built around. */
export function generatedWordsOf(text: string): string[] {
  const words = text.split(/[\s"'`:=,;]+|@(?=[\w-]+[.:/])/);
  return words.filter((word) => strengthOf("", word, true) !== undefined && !isPlainlyPublic(word, ""));
}

/** `secrets` and `subnet_key` often hold what an object is called, which its address then repeats. */
export function isNeverAName({ name, isMember }: Leaf): boolean {
  const mayPoint = mayPointAtSecret(name.replace(/s$/i, ""));
  return isNameOfCredential(name) ? !mayPoint || !isMember : !isMember && name !== "value";
}

function isWorthMasking({ text, name, isMember }: Leaf): boolean {
  if (!isMember) return true;
  if (isPlainlyPublic(text, name)) return false;
  if (isNameOfCredential(name)) return true;
  if (kindOfName(name) === "public" || isDescriptive(name)) return false;
  if (strengthOf(name, text, true) !== undefined) return true;
  if (text.length < SHORTEST_MEMBER || SETTING.test(text) || SETTING_NAME.test(name)) return false;
  // Under a name such as `subnet_key`, plain words are the key of a map.
  return name === "" ? !INGREDIENT.test(text) : !isNamedLikeCredential(name);
}

function isTellingLine(line: string): boolean {
  return (
    !line.startsWith("-----") && (line.length >= TELLING_LINE || classify(line) === "random") && !isPlaceholder(line)
  );
}

function isBase64(text: string): boolean {
  return /^[A-Za-z\d+/]{12,}={0,2}$/.test(text);
}

/** A provider may take in base64 what the code, or a log, has in clear. */
function decodingOf(text: string): string[] {
  const decoded = isBase64(text) ? textInBase64(text) : undefined;
  return decoded === undefined || decoded.includes("\ufffd") ? [] : [decoded.trim()];
}

/** A secret that is a document is taken apart by `jsondecode`, and plan text lays it out anew. */
function fieldsOf(text: string): string[] {
  const pairs = /^\s*[[{]/.test(text) ? [...text.matchAll(/"([\w.-]{1,80})"\s*:\s*"([^"\\]+)"/g)] : [];
  return [...pairs.map(([, name = "", field = ""]) => ({ name, text: field })), ...protectedPartsOf(text)]
    .filter((field) => isWorthMasking({ ...field, isMember: true }))
    .map((field) => field.text);
}
