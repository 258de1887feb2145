// What a value in a secret's place comes to: nothing, something to mask, or something to report as well.
import { isEvident, classify, type Strength, strengthOf } from "../classify";
import { isDescriptive, isNameOfCredential } from "../masked-names";
import { kindOfName, mayPointAtSecret } from "../names";
import { UUID } from "../randomness";
import type { Cover } from "./covers";
import type { Bare, Enclosed } from "./fields";
import { isAddress } from "./labels";

const LONGEST_BLANK = 400;
const NOTHING =
  /^(?:null|nil|<nil>|none|undefined|true|false|(?:en|dis)abled|required|optional|\(\*[\w.]+\)\(\w+\)|0x[\da-f]{6,12}|[{}[\]]{0,2},?)$/i;
const MASKED =
  /^(?:[*•…]+|\.{3}|x{5,}|\w{0,8}\*{5,}\w{0,4}|redacted|[<[({]{1,2}(?:redacted|masked|hidden|sensitive(?: value)?|known after apply|computed|write-only attribute|ephemeral value)[>\])}]{0,2}|REDACTED-[\da-f]{12}|hmac-sha256:[\da-f]{64})$/i;
/** What only points at a value: an ARN, a template's or a shell's variable, a generated id, or the scope of an AWS signature. */
const POINTER =
  /^(?:arn:aws[\w-]*:\S+|\$?\$\{[^{}]+\}|\{\{[^{}]+\}\}|\$\([^()]+\)|\$(?:[A-Z\d]+_[A-Z_\d]+|PASSWORD|TOKEN|SECRET)|terraform-\d{26}|\S+\/aws4_request\b.*)$/;
const REFERENCE =
  /^(?:(?:var|local|data|module|each|self|ephemeral|dependency|cty)\.|[a-z\d]+_[a-z\d_]+\.[\w-]+[.[])[\w*.\-[\]"]+,?$/;
/** What a logger appends to a message that ends in a colon. */
const LOG_FIELDS = /^(?:(?:tf_|@|http\.|rpc\.|aws\.)[\w.]+=|timestamp=)/;
const TOPIC = /^(?:credentials?|secrets?|tokens?|auth)$/i;
const LOWER_FIELD = /^([a-z][a-z_.]+)=[^=\s]/;
/** Terraform's note in place of a value, with whatever follows it. */
const WITHHELD = /^\((?:sensitive|known|write-only|ephemeral)\b/;
const ANY_FIELD = /^@?[A-Za-z_][\w.-]*=(?!=|$)/;
const TIME = /^\d{4}-\d\d-\d\dT[\d:.]+(?:Z|[+-][\d:]+)$/;
const DURATION = /(?:time|ttl|duration)$/i;
const ERROR_CODE = /^(?:\w*(?:Error|Exception)\d*|AADSTS\d+)$/;
/** A store may add a generated suffix to it. */
const OBJECT_NAME = /^[a-z]{2,}[-_/][\w/.-]+$/;
const COUNTER = /^-?\d{1,3}$/;
/** A provider's acceptance tests write into its log: `--- PASS: TestAccBucket (6.50s)`. */
const PASSED_TEST = /^\S+ \(\d+\.\d+s\)$/;
const LONGEST_JUDGED = 2048;

/** Plainly no secret, whatever its place. */
export function isBlank(value: string): boolean {
  return value.length <= LONGEST_BLANK && (NOTHING.test(value) || MASKED.test(value) || POINTER.test(value));
}

/** What follows a name that has no value: a log's next field, a piece of code, or Terraform's note. */
export function isFieldOrReference(value: string): boolean {
  return ANY_FIELD.test(value) || REFERENCE.test(value) || WITHHELD.test(value) || /^[{[<|>]/.test(value);
}

/** The start of a value, which says all there is about its looks. */
export function judgedPartOf(value: string): string {
  return value.slice(0, LONGEST_JUDGED);
}

/** Nothing if there is no value to hide. */
export function strengthIn(cover: Cover, field: Enclosed | Bare, whole: string): Strength | undefined {
  const value = judgedPartOf(whole);
  if (isBlank(value) || TIME.test(value) || (field.kind === "bare" && isSyntax(cover, field, value))) return undefined;
  if (field.isProse && !standsOutInProse(cover, field, value)) return undefined;
  return evidenceOf(cover, field, value) ?? "faint";
}

function isSyntax({ name, through, payload }: Cover, { setting }: Bare, value: string): boolean {
  if (COUNTER.test(value)) return through !== "name" || kindOfName(name) !== "password";
  if (/^\d+$/.test(value)) return !isNameOfCredential(name) && (payload === undefined || DURATION.test(name));
  if (name === "PASS" && PASSED_TEST.test(value)) return true;
  if (setting !== "inline" && isNextField(name, value)) return true;
  return REFERENCE.test(value) || WITHHELD.test(value) || (/^(?:OLD)?PWD$/.test(name) && value.startsWith("/"));
}

/** A log's message may be a secret's name and no more. Its fields follow the colon. */
function isNextField(name: string, value: string): boolean {
  const field = LOWER_FIELD.exec(value)?.[1];
  return LOG_FIELDS.test(value) || (field !== undefined && (TOPIC.test(name) || isDescriptive(field)));
}

/** After "Waiting for secret:" comes a name, a field or more words. Only what can't be those is taken for the secret. */
function standsOutInProse({ name }: Cover, field: Enclosed | Bare, value: string): boolean {
  if (isAddress(field) || ANY_FIELD.test(value) || UUID.test(value) || ERROR_CODE.test(value)) return false;
  const look = classify(value);
  const isUnlikely = look === "random" || look === "mixed";
  if (kindOfName(name) === "password") return isUnlikely || field.kind !== "bare" || /[\d_-]/.test(value);
  const mayBeName = OBJECT_NAME.test(value) || (look === "mixed" && /^[\w./-]+$/.test(value));
  return isUnlikely && !(mayBeName && mayPointAtSecret(name));
}

function evidenceOf(
  { name, payload, through }: Cover,
  { isProse }: Enclosed | Bare,
  value: string,
): Strength | undefined {
  if (through === "guess" || value.includes("${")) return undefined;
  if (payload !== undefined) return isEvidentPayload(name, value, through === "name") ? "likely" : undefined;
  const singular = name.replace(/(?<!s)s$/i, "");
  const mayBeName = mayPointAtSecret(singular) && kindOfName(singular) !== "password";
  if (mayBeName && (isProse === true || through === "key" || OBJECT_NAME.test(value))) return undefined;
  if (through === "key" && (UUID.test(value) || classify(value) === "words")) return undefined;
  return strengthOf(name, value, false) ?? strengthOf(singular, value, false);
}

/** One of several stored values may be a user's name or a setting. */
function isEvidentPayload(name: string, value: string, isWhole: boolean): boolean {
  if (isWhole) return value.startsWith('{"') || classify(value) !== "stand-in";
  return classify(value) !== "words" && !name.endsWith("accessor") && isEvident(name, value, true);
}
