// The members of a collection, each still a term, so that a trace can go on into one.
import { isDefined } from "../base/collections";
import type { Step } from "../base/path";
import type { Call, For } from "../hcl/syntax";
import { partsOf } from "../value/value";
import { bodiesOf, namesIn } from "./bodies";
import { Budget } from "./budget";
import { evaluateKey, evaluateTruth } from "./evaluate";
import { ANY, type ExpressionTerm, keyTerm, type Scope, subterm, type Term, UNDECIDABLE, withName } from "./term";
import { trace, type Trace } from "./trace";

export interface Member {
  /** A string in a map or a set, and an index in a list. */
  readonly key: Step;
  readonly term: Term;
}

/** In the order in which Terraform iterates. Undefined when the code doesn't decide the keys. */
export function membersOf(term: Term, budget = new Budget(), traced?: Trace): Member[] | undefined {
  return budget.nested(() => {
    const { end, rest } = traced ?? trace(term, [], budget);
    if (rest.length > 0) return undefined;
    switch (end.kind) {
      case "expression":
        return expressionMembers(end, budget);
      case "body":
        return namesIn(end).map((key) => ({ key, term: { kind: "part", whole: end, selector: key } }));
      case "blocks":
        return indexed(bodiesOf(end, budget));
      case "value":
        if (end.value.kind !== "list" && end.value.kind !== "object") return undefined;
        return partsOf(end.value).map(([key, value]) => ({ key, term: { kind: "value", value } }));
      default:
        return undefined;
    }
  });
}

function expressionMembers(term: ExpressionTerm, budget: Budget): Member[] | undefined {
  const { expression } = term;
  switch (expression.kind) {
    case "tuple":
      return indexed(expression.items.map((item) => subterm(term, item)));
    case "object": {
      const pairs = expression.entries.map(({ key, value }) => [subterm(term, key), subterm(term, value)] as const);
      return keyed(pairs, budget);
    }
    case "for":
      return forMembers(term, expression, budget);
    case "call":
      return expression.expandsLast ? undefined : callMembers(term, expression, budget);
    default:
      return undefined;
  }
}

function callMembers(term: ExpressionTerm, call: Call, budget: Budget): Member[] | undefined {
  if (!["merge", "concat", "toset"].includes(call.name)) return undefined;
  const operands = call.arguments.map((argument) => membersOf(subterm(term, argument), budget));
  if (!operands.every(isDefined)) return undefined;
  const members = operands.flat();
  if (call.name === "concat") return indexed(members.map((member) => member.term));
  if (call.name === "merge") return sorted(members);
  // A set's member is its key too. Its term is a plain value, so that no fix edits it and moves the instance.
  const keys = members.map((member) => evaluateKey(member.term, budget));
  return keys.every(isDefined) ? sorted(keys.map((key) => ({ key: String(key), term: keyTerm(key) }))) : undefined;
}

function forMembers(term: ExpressionTerm, loop: For, budget: Budget): Member[] | undefined {
  const members =
    loop.groups || loop.form === "template" ? undefined : membersOf(subterm(term, loop.collection), budget);
  if (!members) return undefined;
  budget.spend(members.length);
  const rounds = members.map(({ key, term: value }) => ({
    ...term,
    scope: loopScope(term, loop, keyTerm(key), value),
  }));
  const kept = rounds.map((round) => !loop.condition || evaluateTruth(subterm(round, loop.condition), budget));
  if (kept.includes(undefined)) return undefined;
  const taken = rounds.filter((_, index) => kept[index]);
  const { key, value } = loop;
  if (!key) return indexed(taken.map((round) => subterm(round, value)));
  return keyed(
    taken.map((round) => [subterm(round, key), subterm(round, value)]),
    budget,
  );
}

/** The loop with its variables standing for any member of the collection. */
export function anyRoundOf(term: ExpressionTerm, loop: For): ExpressionTerm {
  const member: Term = { kind: "part", whole: subterm(term, loop.collection), selector: ANY };
  return { ...term, scope: loopScope(term, loop, UNDECIDABLE, member) };
}

export function loopScope({ scope }: ExpressionTerm, loop: For, key: Term, value: Term): Scope {
  return withName(withName(scope, loop.keyName, key), loop.valueName, value);
}

function indexed(terms: readonly Term[] | undefined): Member[] | undefined {
  return terms?.map((term, key) => ({ key, term }));
}

function keyed(pairs: readonly (readonly [Term, Term])[], budget: Budget): Member[] | undefined {
  const members: Member[] = [];
  for (const [keyed, term] of pairs) {
    const key = evaluateKey(keyed, budget);
    if (key === undefined) return undefined;
    members.push({ key: String(key), term });
  }
  return sorted(members);
}

/** By key. Of two members with one key, the later stays. */
function sorted(members: readonly Member[]): Member[] {
  return [...new Map(members.map((member) => [member.key, member])).values()].sort((a, b) => (a.key < b.key ? -1 : 1));
}
