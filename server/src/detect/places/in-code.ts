// Walks the code, and finds the expressions that stand in protected places.
import { lastName, type Step } from "../../base/path";
import { once } from "../../base/query";
import { possibleBodyOf, type ScopedBody } from "../../eval/bodies";
import { anyRoundOf } from "../../eval/language/rounds";
import type { Scope, Site } from "../../eval/scope";
import { nestedTypeOf } from "../../modules/bodies";
import { attributeOf, childrenOf, traversalOf } from "../../syntax/query";
import type { Attribute, Block, Call, Expression, For, Template } from "../../syntax/syntax";
import { type FieldAt, labelOfSetting } from "../chart-settings";
import { isNameOfCredential } from "../masked-names";
import { textsAmong } from "../neighbours";
import { rolesIn } from "./compositions";
import { inside, labelOf, type Marks, type Neighbours, type Spot, TOP } from "./place";

/** A literal in any place, or a reference in a protected one. */
export interface Occupant {
  readonly site: Site;
  readonly spot: Spot;
  /** The place's value is worked out from it, by a template or a function. */
  readonly isDerived: boolean;
}

const KEEPS_VALUE =
  /^(?:(?:non)?sensitive|ephemeralasnull|to(?:string|number|list|map|set)|merge|concat|flatten|coalesce|try|optional|trimspace|chomp|(?:json|yaml|base64|url)(?:en|de)code)$/;
/** Each operand stands in for the others, or is compared with them. */
const AMONG_PEERS = /^(?:try|coalesce|lookup|contains|[!=]=)$/;

export class CodeWalk {
  /** An operand is walked once for its place and once for its role, which nesting would multiply. */
  readonly #composed = new Set<Expression>();

  constructor(
    private readonly marks: Marks,
    private readonly found: (occupant: Occupant) => void,
  ) {}

  body(body: ScopedBody, outer: Spot = TOP): void {
    for (const { file, block } of body.sections) {
      const scope = body.scopeIn(file);
      const { attributes, blocks } = block.body;
      const fields = attributes.map(({ name, value }) => [name.text, value] as const);
      this.#parts(fields, scope, outer, false, blocks);
      const fieldAt: FieldAt = (index, key) => {
        const item = blocks[index];
        return item && endingOf(attributeOf(item.body, key)?.value);
      };
      for (const [index, nested] of blocks.entries()) {
        const spot = inside(outer, nestedTypeOf(nested), this.marks, labelOfSetting(index, fieldAt));
        this.body(possibleBodyOf(nested, scope), spot);
        if (nested.type.text === "dynamic") this.#parts(collectionOf(nested.body.attributes), scope, outer, false);
      }
    }
  }

  expression(site: Site, spot: Spot, isDerived = false): void {
    const { expression, scope } = site;
    const visit = (inner: Expression, at = spot, derived = isDerived): void =>
      this.expression(beside(site, inner), at, derived);
    switch (expression.kind) {
      case "string":
      case "number":
        this.found({ site, spot, isDerived });
        break;
      case "object": {
        for (const { key } of expression.entries) if (key.kind !== "string") visit(key, TOP);
        const fields = expression.entries.map(({ key, value }) => [endingOf(key) ?? "", value] as const);
        this.#parts(fields, scope, spot, isDerived);
        break;
      }
      case "tuple":
        this.#parts([...expression.items.entries()], scope, spot, isDerived);
        break;
      case "template":
        this.#template(site, expression, spot, isDerived);
        this.#credentialsAmong(site);
        break;
      case "call":
        this.#call(site, expression, spot, isDerived);
        this.#credentialsAmong(site);
        break;
      case "for":
        this.#loop(site, expression, spot);
        break;
      case "conditional":
        visit(expression.condition, TOP);
        for (const branch of [expression.whenTrue, expression.whenFalse]) visit(branch);
        break;
      case "parentheses":
        visit(expression.inner);
        break;
      case "operation":
        expression.operands.forEach((operand) =>
          visit(operand, amongPeers(expression.operator, expression.operands, spot)),
        );
        break;
      default:
        this.#reference(site, spot, isDerived);
    }
  }

  #parts(
    parts: readonly (readonly [Step, Expression])[],
    scope: Scope,
    outer: Spot,
    isDerived: boolean,
    blocks: readonly Block[] = [],
  ): void {
    const around: Neighbours = {
      within: outer.name,
      keys: () => parts.map(([key]) => key),
      textAt: (step) => endingOf((typeof step === "number" ? parts[step] : parts.find(([key]) => key === step))?.[1]),
      fieldAt: (index, key) => fieldOf(parts[index]?.[1], key),
      textsUnder: (wanted) =>
        textsIn([
          ...parts.flatMap(([key, part]) => (wanted.test(String(key)) ? part : [])),
          ...blocks.filter((block) => wanted.test(nestedTypeOf(block))),
        ]),
    };
    for (const [step, expression] of parts) {
      const spot = inside(outer, step, this.marks, labelOf(step, around));
      // A key says anew what its value is, whichever function the object is passed to.
      const isOwnPlace = typeof step === "string" && isNameOfCredential(spot.name);
      this.expression({ expression, scope }, spot, isDerived && !isOwnPlace);
    }
  }

  #template(site: Site, { parts }: Template, spot: Spot, isDerived: boolean): void {
    for (const part of parts) this.expression(beside(site, part), spot, isDerived || parts.length > 1);
  }

  #call(site: Site, { name, arguments: operands }: Call, outer: Spot, isDerived: boolean): void {
    const spot: Spot =
      name === "sensitive" ? { ...outer, protection: "marked", isMember: false } : amongPeers(name, operands, outer);
    if (name === "lookup" && spot.protection) this.#lookUp(site, operands, spot, isDerived);
    for (const [index, operand] of operands.entries()) {
      const at = name === "lookup" && index < 2 ? TOP : spot;
      const isKept = name === "sensitive" || (!isDerived && (KEEPS_VALUE.test(name) || name === "lookup"));
      this.expression(beside(site, operand), at, !isKept);
    }
  }

  /** As `local.x` in `"postgres://app:${local.x}@db"`, whichever place the whole has. */
  #credentialsAmong(site: Site): void {
    if (this.#composed.size === this.#composed.add(site.expression).size) return;
    for (const [operand, { name, isWhole }] of rolesIn(site))
      this.expression(beside(site, operand), named(TOP, name), !isWhole);
  }

  #lookUp(site: Site, [target, key]: readonly Expression[], spot: Spot, isDerived: boolean): void {
    if (!target || !key) return;
    const { start, end } = site.expression;
    this.found({ site: beside(site, { kind: "index", target, key, start, end }), spot, isDerived });
  }

  #loop(site: Site, loop: For, spot: Spot): void {
    const whole = beside(site, loop.collection);
    const round = once(() => anyRoundOf(site.scope.evaluate(loop.collection)));
    const scope = site.scope.with(loop.keyName, () => round().key).with(loop.valueName, () => round().value);
    for (const child of childrenOf(loop)) {
      this.expression(
        child === loop.collection ? whole : { expression: child, scope },
        child === loop.value ? inside(spot, 0) : TOP,
      );
    }
  }

  /** What it selects from may be written out in place, as in `{ prod = "…" }[var.env]`. */
  #reference(site: Site, spot: Spot, isDerived: boolean): void {
    if (spot.protection) this.found({ site, spot, isDerived });
    if (traversalOf(site.expression)) return;
    for (const child of childrenOf(site.expression)) this.expression(beside(site, child), TOP);
  }
}

function collectionOf(attributes: readonly Attribute[]): [Step, Expression][] {
  return attributes.flatMap(({ name, value }) => (name.text === "for_each" ? [[name.text, value]] : []));
}

/** As in `try(var.password, "…")`, `lookup(var.db, "password", "…")` and `var.password != "…"`. */
function amongPeers(operation: string, operands: readonly Expression[], spot: Spot): Spot {
  if (spot.protection || !AMONG_PEERS.test(operation)) return spot;
  const names =
    operation === "lookup" ? [endingOf(operands[1]) ?? ""] : operands.map((one) => lastName(traversalOf(one) ?? []));
  const name = names.find(isNameOfCredential);
  return name === undefined ? spot : named(spot, name);
}

function named(spot: Spot, name: string): Spot {
  return { ...spot, name, protection: spot.protection ?? "named" };
}

function textsIn(parts: readonly (Expression | Block)[]): string[] {
  return textsAmong(
    parts,
    (part) => (part.kind === "block" ? undefined : endingOf(part)),
    (part) => {
      if (part.kind === "block") return [...part.body.attributes.map(({ value }) => value), ...part.body.blocks];
      return part.kind === "object" ? part.entries.map(({ value }) => value) : childrenOf(part);
    },
  );
}

function fieldOf(item: Expression | undefined, name: string): string | undefined {
  return item?.kind === "object" ? endingOf(item.entries.find(({ key }) => endingOf(key) === name)?.value) : undefined;
}

/** A constant string, or the constant end of a template such as `"${var.prefix}_PASSWORD"`. */
function endingOf(expression: Expression | undefined): string | undefined {
  if (expression?.kind === "parentheses") return endingOf(expression.inner);
  const ending = expression?.kind === "template" ? expression.parts.at(-1) : expression;
  return ending?.kind === "string" ? ending.value : ending?.kind === "bool" ? ending.text : undefined;
}

function beside({ scope }: Site, expression: Expression): Site {
  return { expression, scope };
}
