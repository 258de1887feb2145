// Which fields are secret: by their own name, by the name beside them, or as members of something that is.
import { copyOf } from "../../base/copy";
import type { Words } from "../../base/text";
import { labelOfSetting } from "../chart-settings";
import { classify } from "../classify";
import { isDescriptive, isNamedLikeCredential, isNameOfCredential } from "../masked-names";
import { isSecretName, kindOfName } from "../names";
import { labelInRecord, SECRET_SWITCH } from "../neighbours";
import { UUID } from "../randomness";
import { isInQuery } from "./bare";
import { type Field, type Group, isYamlItem } from "./fields";
import { type Site, surroundingsOf, wordBeside, wordOf } from "./site";

/** Why a field is secret. */
export interface Cover {
  /** The name that says so, or that of a payload's field. */
  readonly name: string;
  /** What a secret store keeps there. */
  readonly payload?: Words;
  /** How the field came by it: as its own or a list's member, under a key of a map, or by a guess, as a call's argument. */
  readonly through: "name" | "key" | "guess";
}

/** The query parameters that make a URL a key. */
const SIGNATURE = /^(?:sig|key|code|(?:x-\w+-)?signature)$/i;
const VALUE_OF_PAIR = /^(.*?)(?:(?:string|secure)?val(?:ue)?|^content)$/i;
const FLAGGED_VALUE = /^(?:value|text)$/i;
const SECRET_TYPE = /^(?:password|sensitive|secret(?:_text)?|secure_?string)$/i;
const NAME_OF_PAIR = /^(?:name|key|variable|var|header|field|option_?name)$/i;
/** Keys under which a record has its value, rather than a fact about it. */
const VALUE_KEY = /^(?:value|constant_value|default|before|after|\$)$/i;
/** Keys of plan JSON and of schemas, which describe what has a secret's name. */
const DESCRIBES =
  /^(?:references|expressions?|module|source|version_constraint|description\w*|depends_on|block|provider_config_key|full_name|xmlns|nesting_mode)$/;
const FACT = /(?:status|state|time|domain|valueFrom)$/i;
/** Functions that pass their argument on. */
const WRAPPER =
  /^(?:cty\.|aws\.|map|\[|[&*]|(?:non)?sensitive$|(?:json|yaml|base64)encode$|to(?:list|set|map|string)$)|\.[A-Z]|^$/;
const READS_FILE = /^(?:file|templatefile)/;
/** A maintainer needs to see which page was asked for, and which request was repeated. */
const BOOKKEEPING =
  /(?:next|page|continuation|pagination|idempotency|client_?request|creation|skip)[-_]?token$|^provider_config_key$|(?:status|stages)$/i;
/** What a web application gives a browser that has logged in. */
const SESSION = /[cx]srf(?:[-_]?token)?$|^x-session(?:-id)?$|(?:^|[-_.]|j|php)sess(?:ion)?id$|jwt$/i;
/** Names that hold a secret in a request or an environment, and are too vague for code. */
const LOGIN =
  /^-*(?:ssh|\w*store|key|require)pass$|(?:vault|approle)_secret_id$|^secure_?(?:value|json_?data)$|mnemonic$|^recovery_?codes?$|^protected_?settings$|community_?string$|snmp\w*community$/i;
/** It tells where a secret comes from. */
const SOURCE = /-stdin$|^existing\w*secret$/i;
/** Names of ordinary things too, so only a generated value is taken for a secret. */
const AMBIGUOUS = /^(?:key|ticket)$|(?:secret|session)[-_]?id$/i;
const GENERATED_END = /(?<![A-Za-z\d+/])[A-Za-z\d+/]{20,}=*$/;
/** Each name and flag above holds one of these, a hint of a credential, or `NEIGHBOUR_SIGN`. */
export const COVER_SIGN = /srf|sess|jwt|code=|ticket|communit|mnemonic|recovery|protected/i;
const MOST_NAMES = 4096;

const verdicts = new Map<string, boolean>();

/** A log has a few hundred names, and repeats them without end. */
export function isSecretPlace(name: string): boolean {
  let verdict = verdicts.get(name);
  if (verdict === undefined) {
    if (verdicts.size >= MOST_NAMES) verdicts.clear();
    const isNamedSo = isNamedLikeCredential(name) || SESSION.test(name) || LOGIN.test(name);
    verdict = isNamedSo && !BOOKKEEPING.test(name) && !SOURCE.test(name);
    verdicts.set(copyOf(name), verdict);
  }
  return verdict;
}

export function ownCoverOf(site: Site): Cover | undefined {
  const name = secretNameOf(site);
  if (name !== undefined) return { name, through: "name" };
  const label = labelInRecord(site.field.name, surroundingsOf(site));
  if (label !== undefined) return { name: label, through: "guess" };
  return isFlagged(site) || isGeneratedKey(site) ? { name: site.field.name, through: "guess" } : undefined;
}

/** The record says so itself: `{"value": …, "sensitive": true}`, `{"type": "password", "value": …}`. */
function isFlagged(site: Site): boolean {
  if (!FLAGGED_VALUE.test(site.field.name) || site.group.closer !== "}") return false;
  const type = wordBeside(site, (name) => /^type$/i.test(name)) ?? "";
  return SECRET_TYPE.test(type) || wordBeside(site, (name) => SECRET_SWITCH.test(name)) === "true";
}

function isGeneratedKey({ text, field }: Site): boolean {
  const word = AMBIGUOUS.test(field.name) ? wordOf(text, field) : "";
  // Consul and Vault issue a UUID. As a plain key, one only names a row or a file.
  if (UUID.test(word)) return /^secret_?id$|session/i.test(field.name);
  // A ticket may start with its user. A public key or a document has spaces.
  return !/^arn:|\s/.test(word) && classify(GENERATED_END.exec(word)?.[0] ?? "") === "random";
}

function secretNameOf(site: Site): string | undefined {
  const { text, field } = site;
  const { name } = field;
  if (name === "") return optionBefore(site);
  if (isSecretPlace(name)) return namesPair(site) ? undefined : name;
  if (/^community$/i.test(name) && /snmp/i.test(site.group.name)) return name;
  if (field.kind === "bare" && SIGNATURE.test(name) && isInQuery(text, field.from) && !isAnonymousId(site))
    return "token";
  return /l(?:ue)?$|^content$/i.test(name) ? (pairName(site) ?? settingName(site)) : undefined;
}

/** No signature is a UUID. Terraform sends one under that name when it asks for its latest version. */
function isAnonymousId({ text, field }: Site): boolean {
  return field.kind === "bare" && /^signature$/i.test(field.name) && UUID.test(wordOf(text, field));
}

/** The `ParameterKey` beside a `ParameterValue`. */
function namesPair(site: Site): boolean {
  const { name } = site.field;
  const value = `${name.slice(0, -"key".length)}value`.toLowerCase();
  return (
    /key$/i.test(name) &&
    !isSecretName(name) &&
    wordBeside(site, (other) => other.toLowerCase() === value) !== undefined
  );
}

/** `["--password", "…"]`. */
function optionBefore(site: Site): string | undefined {
  const { text, field } = site;
  const before = itemBefore(site);
  if (before?.name !== "" || text[before.start] !== "-" || text[field.start] === "-") return undefined;
  const option = wordOf(text, before);
  return /^[\w.-]+$/.test(option) && isSecretPlace(option) ? option : undefined;
}

function itemBefore({ group, index, outer }: Site): Field | undefined {
  if (group.closer === "]") return group.members[index - 1];
  const item = index === 0 && isYamlItem(group) ? outer?.group.members[outer.index - 1] : undefined;
  return isYamlItem(item) ? item.members[0] : undefined;
}

/** `{"name": "DB_PASSWORD", "value": …}`, or `Tags.member.1.Key=…&Tags.member.1.Value=…`. */
function pairName(site: Site): string | undefined {
  const prefix = VALUE_OF_PAIR.exec(site.field.name)?.[1];
  if (prefix === undefined) return undefined;
  const namers = (name: string): string =>
    name.startsWith(prefix) ? (NAME_OF_PAIR.exec(name.slice(prefix.length))?.[0] ?? "") : "";
  return [/name/i, /^(?!.*name)./i]
    .map((kind) => wordBeside(site, (name) => kind.test(namers(name))))
    .find((name) => name !== undefined && /^[\w./:%\\ -]+$/.test(name) && isSecretPlace(name));
}

/** The `value` of one of Helm's `set` blocks, which another of them names. */
function settingName({ text, field, outer }: Site): string | undefined {
  if (field.name !== "value" || !outer) return undefined;
  return labelOfSetting(outer.index, (index, key) => {
    const item = outer.group.members[index];
    const member = item?.kind === "group" ? item.members.slice(0, 4).find(({ name }) => name === key) : undefined;
    return member && wordOf(text, member);
  });
}

/** What a secret group hands down to the member at this site. */
export function inheritedCoverOf(cover: Cover, { field, group }: Site): Cover | undefined {
  const { name } = field;
  if (cover.payload !== undefined) return name === "" ? cover : { ...keyed(cover), name };
  if (READS_FILE.test(group.type) || (group.type === "variable" && !VALUE_KEY.test(name))) return undefined;
  if (!WRAPPER.test(group.type) && group.type !== "variable")
    return name === "" && field.kind !== "bare" ? { ...cover, through: "guess" } : undefined;
  if (name === "" || VALUE_KEY.test(name)) return cover;
  if (DESCRIBES.test(name)) return undefined;
  // A `SecretList` is a list of facts about secrets.
  if (group.name === "" && !isNameOfCredential(cover.name)) return undefined;
  const isMap = cover.through === "name" && /s$/i.test(cover.name) && group.name !== "" && !isRecord(group);
  const isFact = kindOfName(name) === "public" || isDescriptive(name) || FACT.test(name);
  return isMap || !isFact ? keyed(cover) : undefined;
}

function keyed(cover: Cover): Cover {
  return cover.through === "name" ? { ...cover, through: "key" } : cover;
}

/** It names its own secret, so its other keys are no labels of more. */
function isRecord({ members, name }: Group): boolean {
  return !/(?:password|key|token)s$/i.test(name) && members.slice(0, 16).some((member) => isSecretPlace(member.name));
}
