import { partOf } from "../value/value";
import { intoBlocks, intoBody } from "./bodies";
import { Budget } from "./budget";
import { intoExpression } from "./expressions";
import { intoModuleOutput } from "./references";
import { ANY, type Hop, keyTerm, type Move, type Selector, type Term, UNDECIDABLE } from "./term";

/** Where a value is written, as far as the code shows it. */
export interface Trace {
  readonly end: Term;
  /** The steps that could not be taken, because `end` is a function's result, say, or another resource. */
  readonly rest: readonly Selector[];
  readonly trail: readonly Hop[];
}

/** Longer than any real chain of locals and modules: only a cycle gets here. */
const LONGEST_TRAIL = 500;

/** Follows the value at a path back through blocks, literals, locals, variables, module calls and variable files. */
export function trace(term: Term, path: readonly Selector[] = [], budget = new Budget()): Trace {
  const trail: Hop[] = [];
  for (let at: Move = { term, path }; trail.length < LONGEST_TRAIL && !budget.isSpent;) {
    const next = advance(at, budget);
    if (!next) return { end: at.term, rest: at.path, trail };
    trail.push(...(next.hops ?? []));
    at = next;
  }
  return { end: UNDECIDABLE, rest: [], trail };
}

function advance({ term, path }: Move, budget: Budget): Move | undefined {
  if (term.kind === "expression") return budget.nested(() => intoExpression(term, path, budget));
  if (term.kind === "part") return { term: term.whole, path: [term.selector, ...path] };
  if (term.kind === "reference") return intoModuleOutput(term, path);

  const [first, ...rest] = path;
  if (first === undefined || first === ANY) return undefined;
  switch (term.kind) {
    case "body":
      return intoBody(term, first, rest);
    case "blocks":
      return intoBlocks(term, first, rest, budget);
    case "record":
      return { term: term.fields.get(String(first)) ?? UNDECIDABLE, path: rest };
    case "value": {
      // Only a set is indexed by strings, and its members are their own keys.
      const isMember = term.value.kind === "list" && typeof first === "string";
      return { term: isMember ? keyTerm(first) : { kind: "value", value: partOf(term.value, first) }, path: rest };
    }
    case "absent":
      return { term, path: [] };
  }
}
