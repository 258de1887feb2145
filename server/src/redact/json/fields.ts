// Tells an entry's values from the words that Terraform puts around them, which must stay as they are.
import { marksOfResource } from "../../detect/places/block-marks";
import { type Marks, NO_MARKS, spotNamed } from "../../detect/places/place";
import type { Schema } from "../../facts/schema";
import type { Entry } from "./entries";
import { type FileMarks, resourceOf } from "./marks";
import { type Mask, maskAt, maskIn, unionOf } from "./masks";
import { isBookkeeping } from "./private-data";
import { memberOf, type Node } from "./syntax";
import { addKeys, addValue, type Field, fieldOf, type Place, placeAt } from "./values";

type Meaning = "value" | "stored" | "holder" | "arguments" | "shape" | "path" | "address" | "private";

/** By the key that something stands under. What is not listed is a value that no mask concerns. */
const KEYS: Record<Meaning, string> = {
  value: `value values before after default constant_value config_values attributes_flat
    identity before_identity after_identity`,
  stored: "attributes",
  holder: `change resource_change importing instances primary deposed provisioners expression count_expression
    for_each_expression problems objects`,
  arguments: "expressions",
  shape: `before_sensitive after_sensitive sensitive_values config_sensitive after_unknown config_unknown sensitive
    format_version terraform_version version serial lineage timestamp applyable complete errored
    mode type name full_name alias provider_name provider_config_key schema_version identity_schema_version
    version_constraint actions action_reason reason status object_kind each create_before_destroy tainted
    ephemeral required`,
  path: "index index_key replace_paths sensitive_attributes attribute",
  address: `address module_address previous_address module provider resource references depends_on dependencies
    config_addr object_addr`,
  private: "private",
};

const MEANINGS = new Map(
  Object.entries(KEYS).flatMap(([meaning, keys]) => keys.split(/\s+/).map((key) => [key, meaning as Meaning])),
);

/** Every string, number and key of the entry that could hold a secret, in no particular order. */
export function fieldsOf(entry: Entry, marks: FileMarks, schemas: readonly Schema[]): Field[] {
  const { kind, node, path } = entry;
  const isNamed = kind === "input" || kind === "argument" || kind === "variable" || kind === "output";
  const key = path.at(-1) ?? "";
  const type = typeOf(entry);
  const place: Place = {
    spot: spotNamed(isNamed ? key : ""),
    mask: marks.maskOf(entry),
    marks: marksOf(type, entry, schemas),
    isUnseen: marks.mayLack(entry),
  };
  const walk = new EntryWalk(type);
  if (kind === "other" && key !== "") walk.member(key, node, place);
  else walk.holder(node, place);
  return walk.fields;
}

class EntryWalk {
  readonly fields: Field[] = [];

  constructor(private readonly type: string) {}

  /** An object of Terraform's own, or a list of them. */
  holder(node: Node, outer: Place): void {
    if (node.kind !== "object" && node.kind !== "array") addValue(node, outer, this.fields);
    const place = { ...outer, mask: this.#withEcho(unionOf([outer.mask, maskIn(node)])) };
    for (const { key, value } of node.members) {
      if (value && key) this.member(key.text, value, place);
      else if (value) this.holder(value, place);
    }
  }

  member(key: string, node: Node, place: Place): void {
    const { fields } = this;
    const meaning = MEANINGS.get(key);
    if (meaning === undefined) addValue(node, { spot: spotNamed(key), isUnseen: place.isUnseen }, fields);
    else if (meaning === "value") addValue(node, place, fields);
    else if (meaning === "stored") addValue(node, { ...place, isStored: true }, fields);
    else if (meaning === "holder") this.holder(node, place);
    else if (meaning === "arguments") this.#arguments(node, place);
    else if (meaning === "shape") addKeys(node, place, fields);
    else if (meaning === "path") this.#labels(node, "key");
    else if (meaning === "address") this.#labels(node, "address");
    else if (!isBookkeeping(node.text)) addValue(node, { ...place, isUnseen: true }, fields);
  }

  /** An expression has `references`, a `constant_value` or neither. Anything else is a block, or a list of them. */
  #arguments(node: Node, place: Place): void {
    const isExpression = memberOf(node, "constant_value") ?? memberOf(node, "references")?.members[0]?.value?.text;
    if (isExpression || node.members.length === 0) {
      this.holder(node, place);
      return;
    }
    // A set of blocks is in another order in the code than in the plan.
    const ofAny = node.kind === "array" && place.mask && place.mask !== true ? [...place.mask.values()] : [place.mask];
    const item = { ...place, mask: unionOf(ofAny) };
    for (const { key, value } of node.members) if (value) this.#arguments(value, key ? placeAt(place, key.text) : item);
  }

  #labels(node: Node, role: "key" | "address"): void {
    if (node.kind === "string") this.fields.push(fieldOf(node, role));
    for (const { value } of node.members) if (value) this.#labels(value, role);
  }

  /** `terraform_data` repeats its input as its output, without the marks. */
  #withEcho(mask: Mask): Mask {
    const input = this.type === "terraform_data" ? maskAt(mask, "input") : undefined;
    return input ? unionOf([mask, new Map([["output", input]])]) : mask;
  }
}

/** As a schema names it. Empty for an entry that has none. */
function typeOf({ kind, node }: Entry): string {
  const fact = (key: string): string => memberOf(resourceOf(node), key)?.text ?? "";
  if (kind === "provider") return `provider.${fact("name")}`;
  if (kind !== "resource" && kind !== "block") return "";
  return /^(?:data|ephemeral)$/.test(fact("mode")) ? `${fact("mode")}.${fact("type")}` : fact("type");
}

function marksOf(type: string, { node }: Entry, schemas: readonly Schema[]): Marks {
  const label = memberOf(resourceOf(node), "name")?.text ?? "";
  const all =
    type === "" ? [] : schemas.map((schema) => marksOfResource(type, label, schema)).filter((one) => one !== NO_MARKS);
  return all.length === 0 ? NO_MARKS : (path) => all.some((marks) => marks(path));
}
