// Follows a value back as Terraform's sensitivity marks travel, which `sensitive()` and `nonsensitive()` change.
import type { Path } from "../base/path";
import { intoBody, namesIn, possibleBodiesOf } from "../config/bodies";
import { Budget } from "../config/budget";
import { intoExpression } from "../config/expressions";
import { instanceOf, isRepeated } from "../config/instances";
import { loopScope } from "../config/members";
import { intoModuleOutput } from "../config/references";
import { ANY, type BlockInstance, type ExpressionTerm, type Hop, type Move, type ReferenceTerm } from "../config/term";
import { type Selector, subterm, type Term, UNDECIDABLE } from "../config/term";
import { childrenOf } from "../hcl/query";
import type { Call, Expression } from "../hcl/syntax";
import { isMarkedSensitive } from "./variables";

/** One thing that a value is made of, and the way from the value back to it. */
export interface Taint {
  /** A literal; or an attribute of a resource; or neither, for a variable that the trail names and no file sets. */
  readonly literal?: ExpressionTerm;
  readonly attribute?: { readonly block: BlockInstance; readonly path: Path };
  readonly trail: readonly Hop[];
  /** The code marks it on the way, and nothing takes that mark off again. */
  readonly isMarked: boolean;
  /** The `nonsensitive()` call that is nearest to the value. */
  readonly unmarking?: ExpressionTerm & { readonly expression: Call };
  /** False past a hash, a length or a comparison. The mark travels on, but the value doesn't show. */
  readonly isLegible: boolean;
}

const ONE_WAY = /^(?:length|keys|can|contains|issensitive|(?:starts|ends)with|strcontains|md5|bcrypt|uuidv5|(?:base64)?sha\d+|file\w*)$/;

export function taintsOf(term: Term, path: Path = []): Taint[] {
  const walk = new TaintWalk();
  walk.visit({ term, path }, { trail: [], isMarked: false, isLegible: true });
  return walk.taints;
}

class TaintWalk {
  readonly taints: Taint[] = [];
  readonly #budget = new Budget();

  visit({ term, path, hops = [] }: Move, outer: Taint): void {
    const marks = hops.some(({ declaration }) => declaration && isMarkedSensitive(declaration));
    const taint = hops.length === 0 ? outer : { ...(marks ? marked(outer) : outer), trail: [...outer.trail, ...hops] };
    this.#budget.nested(() => this.#enter(term, path, taint));
  }

  #enter(term: Term, path: readonly Selector[], taint: Taint): void {
    const [first, ...rest] = path;
    switch (term.kind) {
      case "expression":
        return this.#expression(term, path, taint);
      case "reference":
        return this.#reference(term, path, taint);
      case "part":
        return this.visit({ term: term.whole, path: [term.selector, ...path] }, taint);
      case "record":
        return this.visit({ term: term.fields.get(String(first)) ?? UNDECIDABLE, path: rest }, taint);
      case "value":
        this.taints.push(taint);
        return;
      case "blocks":
        for (const body of possibleBodiesOf(term)) this.visit({ term: body, path: typeof first === "string" ? path : rest }, taint);
        return;
      case "body":
        for (const name of typeof first === "string" ? [first] : namesIn(term)) this.visit(intoBody(term, name, rest), taint);
    }
  }

  #reference(term: ReferenceTerm, path: readonly Selector[], taint: Taint): void {
    const output = intoModuleOutput(term, path);
    if (output) return this.visit(output, taint);
    const steps = path.slice(isRepeated(term.declaration) ? 1 : 0).filter((step) => step !== ANY);
    this.taints.push({ ...taint, attribute: { block: instanceOf(term.declaration, term.module), path: steps } });
  }

  #expression(term: ExpressionTerm, path: readonly Selector[], outer: Taint): void {
    const { expression } = term;
    const taint = expression.kind === "call" ? through({ ...term, expression }, outer) : outer;
    const move = intoExpression(term, path, this.#budget);
    if (move) return this.visit(move, taint);
    const into = (inner: Expression, steps: readonly Selector[] = [], innerTaint = taint, at = term): void =>
      this.visit({ term: subterm(at, inner), path: steps }, innerTaint);
    const illegible = { ...taint, isLegible: false };
    switch (expression.kind) {
      case "string":
        this.taints.push({ ...taint, literal: term });
        return;
      case "conditional":
        into(expression.condition, [], illegible);
        for (const branch of [expression.whenTrue, expression.whenFalse]) into(branch, path);
        return;
      case "index":
        return into(expression.target, [ANY, ...path]);
      case "splat":
        return into(expression.target, [ANY, ...(expression.each.kind === "get" ? [expression.each.name] : [])]);
      case "for": {
        const member: Term = { kind: "part", whole: subterm(term, expression.collection), selector: ANY };
        return into(expression.value, path.slice(1), taint, { ...term, scope: loopScope(term, expression, UNDECIDABLE, member) });
      }
      case "object":
        for (const { value } of expression.entries) into(value, path.slice(1));
        return;
      case "tuple":
        for (const item of expression.items) into(item, path.slice(1));
        return;
      default:
        for (const child of childrenOf(expression)) into(child, keepsShape(expression) ? path : [], expression.kind === "operation" ? illegible : taint);
    }
  }
}

function keepsShape(expression: Expression): boolean {
  return expression.kind === "call" && ["merge", "try", "coalesce", "concat"].includes(expression.name);
}

function through(call: NonNullable<Taint["unmarking"]>, taint: Taint): Taint {
  const { name } = call.expression;
  if (name === "sensitive") return marked(taint);
  if (name === "nonsensitive") return taint.isMarked || taint.unmarking ? taint : { ...taint, unmarking: call };
  return ONE_WAY.test(name) ? { ...taint, isLegible: false } : taint;
}

/** The walk goes against the flow, so a mark that it meets after a `nonsensitive()` is one that the call takes off. */
function marked(taint: Taint): Taint {
  return taint.unmarking ? taint : { ...taint, isMarked: true };
}
