// The places in a block where a value stands, each with the name that a reader would give it.
import { extended, type Path } from "../../base/path";
import { oncePer } from "../../base/query";
import { childrenOf } from "../../syntax/query";
import type { Attribute, Block, Body, Call, Expression } from "../../syntax/syntax";
import { isSecretName, kindOfName } from "../names";

/** A string, a template, a reference, or a call that isn't looked into. */
export interface ValuePosition extends Whereabouts {
  readonly expression: Expression;
  /** The outermost expression that gives the value at `path`, with any calls around the position. */
  readonly whole: Expression;
}

interface Whereabouts {
  /** From the block, as deep as a plan's value has the same shape. */
  readonly path: Path;
  /** The argument or key, or for the `value` of a pair, what its `name` says. Empty in an arbitrary function. */
  readonly name: string;
  /** The name of the object or the nested block around it. */
  readonly parent: string;
  /** The fields of that object or block, its own among them. */
  readonly siblings: readonly Field[];
  /** The type of the top-level block: `resource`, `provider`. Empty for an assignment. */
  readonly keyword: string;
  /** False for an argument, also of a nested block. */
  readonly isInObject: boolean;
  readonly whole: Expression | undefined;
  /** It is inside `sensitive()`, in a collection that is named as one of secrets, or the private part of a key. */
  readonly isDeclaredSecret: boolean;
  /** A function around it hides the rest of the path. */
  readonly isEncoded: boolean;
}

const PAIR_NAMES = ["name", "Name", "key", "secret_name", "variable", "ParameterKey"];
const PAIR_VALUE = /^(?:plaintext_|Parameter)?[vV]alue$/;
/** The members of a JSON Web Key, which its `kty` gives away (RFC 7517 and 7518). */
const PRIVATE_IN_WEB_KEY = new Set(["d", "p", "q", "dp", "dq", "qi", "oth", "k"]);
const PUBLIC_IN_WEB_KEY = new Set(["x", "y", "n", "e", "kid", "x5c", "x5t", "x5t#S256"]);
const KEEPS_PATH = /^(?:merge|to(?:map|list)|try|coalesce)$/;
const KEEPS_VALUE =
  /^(?:(?:non)?sensitive|to(?:string|list|map|set)|merge|concat|flatten|coalesce|try|trimspace|chomp|(?:json|yaml|base64|url)encode)$/;

const START: Whereabouts = {
  path: [],
  name: "",
  parent: "",
  siblings: [],
  keyword: "",
  isInObject: false,
  whole: undefined,
  isDeclaredSecret: false,
  isEncoded: false,
};

/**
 * For a block, paths start at its arguments. For an assignment in a variable file, at the variable's name.
 * A syntax tree lives as long as its text is unchanged, so an edit costs only its own file.
 */
export const valuePositionsOf = oncePer((item: Block | Attribute): readonly ValuePosition[] => {
  const valuePositions: ValuePosition[] = [];
  if (item.kind === "block") visitBody(item.body, { ...START, keyword: item.type.text }, valuePositions);
  else visitBody({ attributes: [item], blocks: [] }, START, valuePositions);
  return valuePositions;
});

function visitBody(
  { attributes, blocks }: Pick<Body, "attributes" | "blocks">,
  at: Whereabouts,
  valuePositions: ValuePosition[],
): void {
  visitFields(
    attributes.map(({ name, value }) => ({ key: name.text, value })),
    at,
    valuePositions,
  );
  const counts = new Map<string, number>();
  for (const block of blocks) {
    const isDynamic = block.type.text === "dynamic";
    const type = (isDynamic ? block.labels[0]?.text : undefined) ?? block.type.text;
    const index = counts.get(type) ?? 0;
    counts.set(type, index + 1);
    const content = isDynamic ? block.body.blocks.map(({ body }) => body) : [];
    for (const body of [block.body, ...content])
      visitBody(body, { ...at, name: type, path: [...at.path, type, index] }, valuePositions);
  }
}

export interface Field {
  readonly key: string;
  readonly value: Expression;
}

function visitFields(fields: readonly Field[], at: Whereabouts, valuePositions: ValuePosition[]): void {
  const isAmongSecrets = at.isDeclaredSecret || namesSecrets(at.name);
  const isWebKey = fields.some(({ key }) => key === "kty");
  for (const { key, value } of fields) {
    const isDeclaredSecret = isAmongSecrets
      ? !(isWebKey && PUBLIC_IN_WEB_KEY.has(key))
      : isWebKey && PRIVATE_IN_WEB_KEY.has(key);
    const name = PAIR_VALUE.test(key) ? (pairName(fields) ?? wrapperName(at) ?? key) : key;
    const path = at.isEncoded ? at.path : extended(at.path, key);
    visit(value, { ...at, path, name, parent: at.name, siblings: fields, isDeclaredSecret }, valuePositions);
  }
}

/** What is under `auth` is about logging in, and mostly public. */
function namesSecrets(name: string): boolean {
  return isSecretName(name.replace(/s$/i, "")) && !/auth(?:orization)?s?$/i.test(name);
}

function pairName(fields: readonly Field[]): string | undefined {
  const name = fields.find(({ key }) => PAIR_NAMES.includes(key))?.value;
  const ending = name?.kind === "template" ? name.parts.at(-1) : name;
  return ending?.kind === "string" && kindOfName(ending.value) !== "neutral" ? ending.value : undefined;
}

/** In `password = { value = "…" }` and `public_key { value = "…" }`. */
function wrapperName({ name }: Whereabouts): string | undefined {
  return kindOfName(name) === "password" || /^public/i.test(name) ? name : undefined;
}

function visit(expression: Expression, at: Whereabouts, valuePositions: ValuePosition[]): void {
  switch (expression.kind) {
    case "null":
    case "bool":
    case "number":
    case "operation":
      return;
    case "object": {
      const fields = expression.entries.map(({ key, value }) => ({
        key: key.kind === "string" ? key.value : "",
        value,
      }));
      visitFields(fields, { ...at, isInObject: true }, valuePositions);
      return;
    }
    case "tuple":
      for (const [index, item] of expression.items.entries()) {
        const name = optionBefore(expression.items[index - 1]) ?? at.name.replace(/(?<=(?:password|token|key))s$/i, "");
        visit(item, { ...at, name, path: at.isEncoded ? at.path : extended(at.path, index) }, valuePositions);
      }
      return;
    case "conditional":
      for (const branch of [expression.whenTrue, expression.whenFalse]) visit(branch, at, valuePositions);
      return;
    case "parentheses":
      visit(expression.inner, at, valuePositions);
      return;
    case "call":
      visitCall(expression, at, valuePositions);
      return;
    case "for":
      for (const child of childrenOf(expression))
        visit(child, { ...at, whole: at.whole ?? expression, name: "", isEncoded: true }, valuePositions);
      return;
    default:
      valuePositions.push(slotAt(at, expression));
  }
}

function slotAt(
  { path, name, parent, siblings, keyword, isInObject, whole, isDeclaredSecret, isEncoded }: Whereabouts,
  expression: Expression,
): ValuePosition {
  return {
    path,
    name,
    parent,
    siblings,
    keyword,
    isInObject,
    whole: whole ?? expression,
    isDeclaredSecret,
    isEncoded,
    expression,
  };
}

/** In `["--password", "…"]`. */
function optionBefore(item: Expression | undefined): string | undefined {
  return item?.kind === "string" && /^--?[\w-]+$/.test(item.value) ? item.value : undefined;
}

function visitCall(call: Call, at: Whereabouts, valuePositions: ValuePosition[]): void {
  const keepsPath = KEEPS_PATH.test(call.name);
  const keepsValue = KEEPS_VALUE.test(call.name);
  const inside = { ...at, whole: at.whole ?? (keepsPath ? undefined : call), isEncoded: at.isEncoded || !keepsPath };
  const result = { ...inside, isDeclaredSecret: at.isDeclaredSecret || call.name === "sensitive" };
  const operand = { ...inside, name: "", isDeclaredSecret: false };
  if (call.name === "lookup") valuePositions.push(slotAt(at, call));
  call.arguments.forEach((argument, index) =>
    visit(argument, keepsValue || (call.name === "lookup" && index === 2) ? result : operand, valuePositions),
  );
}
