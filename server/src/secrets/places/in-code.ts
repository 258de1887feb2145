// Walks the code, and finds the expressions that stand in protected places.
import { lastName, type Step } from "../../base/path";
import { nestedTypeOf, possibleBodiesOf } from "../../config/bodies";
import { loopScope } from "../../config/members";
import { ANY, type BodyTerm, type ExpressionTerm, type Scope, subterm, UNDECIDABLE } from "../../config/term";
import { attributeOf, childrenOf, traversalOf } from "../../hcl/query";
import type { Attribute, Call, Expression, For, SourceFile, Template } from "../../hcl/syntax";
import { type FieldAt, labelOfSetting } from "../chart-settings";
import { isNameOfCredential } from "../masked-names";
import { rolesIn } from "./compositions";
import { inside, labelOf, type Marks, type Spot, TOP } from "./place";

/** A literal in any place, or a reference in a protected one. */
export interface Occupant {
  readonly term: ExpressionTerm;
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

  body({ sections, scope }: BodyTerm, outer: Spot = TOP): void {
    for (const { file, block } of sections) {
      const { attributes, blocks } = block.body;
      const fields = attributes.map(({ name, value }) => [name.text, value] as const);
      this.#parts(fields, file, scope, outer, false);
      const fieldAt: FieldAt = (index, key) => {
        const item = blocks[index];
        return item && endingOf(attributeOf(item.body, key)?.value);
      };
      for (const [index, nested] of blocks.entries()) {
        const spot = inside(outer, nestedTypeOf(nested), this.marks, labelOfSetting(index, fieldAt));
        for (const body of possibleBodiesOf({ kind: "blocks", blocks: [nested], file, scope })) this.body(body, spot);
        if (nested.type.text === "dynamic")
          this.#parts(collectionOf(nested.body.attributes), file, scope, outer, false);
      }
    }
  }

  expression(term: ExpressionTerm, spot: Spot, isDerived = false): void {
    const { expression, file, scope } = term;
    const visit = (inner: Expression, at = spot, derived = isDerived): void =>
      this.expression(subterm(term, inner), at, derived);
    switch (expression.kind) {
      case "string":
      case "number":
        this.found({ term, spot, isDerived });
        break;
      case "object": {
        for (const { key } of expression.entries) if (key.kind !== "string") visit(key, TOP);
        const fields = expression.entries.map(({ key, value }) => [endingOf(key) ?? "", value] as const);
        this.#parts(fields, file, scope, spot, isDerived);
        break;
      }
      case "tuple":
        this.#parts([...expression.items.entries()], file, scope, spot, isDerived);
        break;
      case "template":
        this.#template(term, expression, spot, isDerived);
        this.#credentialsAmong(term);
        break;
      case "call":
        this.#call(term, expression, spot, isDerived);
        this.#credentialsAmong(term);
        break;
      case "for":
        this.#loop(term, expression, spot);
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
        this.#reference(term, spot, isDerived);
    }
  }

  #parts(
    parts: readonly (readonly [Step, Expression])[],
    file: SourceFile,
    scope: Scope,
    outer: Spot,
    isDerived: boolean,
  ): void {
    const textAt = (step: Step): string | undefined =>
      endingOf((typeof step === "number" ? parts[step] : parts.find(([key]) => key === step))?.[1]);
    for (const [step, expression] of parts) {
      const label = labelOf(
        step,
        () => parts.map(([key]) => key),
        textAt,
        (index, key) => fieldOf(parts[index]?.[1], key),
      );
      const spot = inside(outer, step, this.marks, label);
      // A key says anew what its value is, whichever function the object is passed to.
      const isOwnPlace = typeof step === "string" && isNameOfCredential(spot.name);
      this.expression({ kind: "expression", expression, file, scope }, spot, isDerived && !isOwnPlace);
    }
  }

  #template(term: ExpressionTerm, { parts }: Template, spot: Spot, isDerived: boolean): void {
    for (const part of parts) this.expression(subterm(term, part), spot, isDerived || parts.length > 1);
  }

  #call(term: ExpressionTerm, { name, arguments: operands }: Call, outer: Spot, isDerived: boolean): void {
    const spot: Spot =
      name === "sensitive" ? { ...outer, protection: "marked", isMember: false } : amongPeers(name, operands, outer);
    if (name === "lookup" && spot.protection) this.#lookUp(term, operands, spot, isDerived);
    for (const [index, operand] of operands.entries()) {
      const at = name === "lookup" && index < 2 ? TOP : spot;
      const isKept = name === "sensitive" || (!isDerived && (KEEPS_VALUE.test(name) || name === "lookup"));
      this.expression(subterm(term, operand), at, !isKept);
    }
  }

  /** As `local.x` in `"postgres://app:${local.x}@db"`, whichever place the whole has. */
  #credentialsAmong(term: ExpressionTerm): void {
    if (this.#composed.size === this.#composed.add(term.expression).size) return;
    for (const [operand, { name, isWhole }] of rolesIn(term))
      this.expression(subterm(term, operand), named(TOP, name), !isWhole);
  }

  #lookUp(term: ExpressionTerm, [target, key]: readonly Expression[], spot: Spot, isDerived: boolean): void {
    if (!target || !key) return;
    const { start, end } = term.expression;
    this.found({ term: subterm(term, { kind: "index", target, key, start, end }), spot, isDerived });
  }

  #loop(term: ExpressionTerm, loop: For, spot: Spot): void {
    const whole = subterm(term, loop.collection);
    const scope = loopScope(term, loop, UNDECIDABLE, { kind: "part", whole, selector: ANY });
    for (const child of childrenOf(loop)) {
      const round = child === loop.collection ? whole : { ...subterm(term, child), scope };
      this.expression(round, child === loop.value ? inside(spot, 0) : TOP);
    }
  }

  /** What it selects from may be written out in place, as in `{ prod = "…" }[var.env]`. */
  #reference(term: ExpressionTerm, spot: Spot, isDerived: boolean): void {
    if (spot.protection) this.found({ term, spot, isDerived });
    if (traversalOf(term.expression)) return;
    for (const child of childrenOf(term.expression)) this.expression(subterm(term, child), TOP);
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

function fieldOf(item: Expression | undefined, name: string): string | undefined {
  return item?.kind === "object" ? endingOf(item.entries.find(({ key }) => endingOf(key) === name)?.value) : undefined;
}

/** A constant string, or the constant end of a template such as `"${var.prefix}_PASSWORD"`. */
function endingOf(expression: Expression | undefined): string | undefined {
  if (expression?.kind === "parentheses") return endingOf(expression.inner);
  const ending = expression?.kind === "template" ? expression.parts.at(-1) : expression;
  return ending?.kind === "string" ? ending.value : ending?.kind === "bool" ? ending.text : undefined;
}
