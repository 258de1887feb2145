// The value of a block: its arguments, and its nested blocks as `dynamic` makes them.
import { isDefined } from "../base/collections";
import { once } from "../base/query";
import { type Body, contentOf, isDynamic, iteratorName, namesIn, nestedBlocksOf } from "../modules/bodies";
import { type Argument, argumentOf } from "../modules/module";
import { attributeOf, headerOf } from "../syntax/query";
import type { Block, SourceFile } from "../syntax/syntax";
import {
  type Evaluated,
  isError,
  makeObject,
  makeTuple,
  makeUnknown,
  marksOnAny,
  UNKNOWN,
  UNTRACED,
  withMarks,
  withOrigin,
} from "./evaluated";
import { anyRoundOf, iteratorOf, type Round, roundsOf } from "./language/rounds";
import { countOf, undecided, unknownFrom } from "./members";
import { chosen, via } from "./origin";
import type { Scope } from "./scope";

export interface ScopedBody extends Body {
  /** Override files make one body of blocks in several files. */
  scopeIn(file: SourceFile): Scope;
}

/** Terraform would stop at an error here, and no `try` reaches this far. So the code or its inputs are not the plan's. */
export function evaluateArgument({ attribute: { value: expression } }: Argument, scope: Scope): Evaluated {
  const value = scope.budget.onOwnAccount(expression, scope);
  return isError(value) ? unknownFrom({ site: { expression, scope }, from: [value], isPartial: true }) : value;
}

/** Undefined if the body has neither an argument nor a block of that name. */
export function partOfBody(body: ScopedBody, name: string): Evaluated | undefined {
  const argument = argumentOf(body.sections, name);
  if (argument) {
    const { file, attribute } = argument;
    const hop = { kind: "argument", expression: attribute.value, file, span: attribute.name } as const;
    return via(hop, evaluateArgument(argument, body.scopeIn(file)));
  }
  const { blocks: [first] = [], blocks = [], file } = nestedBlocksOf(body, name) ?? {};
  return first && file && via({ kind: "block", file, span: headerOf(first) }, nestedValue(blocks, body.scopeIn(file)));
}

export function bodyValue(body: ScopedBody, partOf = (name: string) => partOfBody(body, name)): Evaluated {
  const entries = namesIn(body).map((name) => [name, partOf(name) ?? UNKNOWN] as const);
  return withOrigin(makeObject(new Map(entries)), { kind: "body", sections: body.sections });
}

/** A nested block as it is written. That of a `dynamic` block stands for any that it makes. */
export function possibleBodyOf(block: Block, scope: Scope): ScopedBody {
  return bodyIn(block, scope, isDynamic(block) ? () => anyRoundOf(collectionOf(block, scope)) : undefined);
}

function nestedValue(blocks: readonly Block[], scope: Scope): Evaluated {
  const collections = blocks.map((block) => (isDynamic(block) ? collectionOf(block, scope) : undefined));
  if (!scope.budget.afford(collections.filter(isDefined).reduce((sum, one) => sum + countOf(one), 0))) return UNTRACED;
  const rounds = collections.map((collection) => (collection ? roundsOf(collection) : [undefined]));
  const marks = marksOnAny(collections.filter(isDefined));
  if (!rounds.every(isDefined)) return withMarks(openValue(blocks, collections.filter(isDefined), scope), marks);
  const items = blocks.flatMap((block, index) =>
    (rounds[index] ?? []).map((round) => itemOf(bodyIn(block, scope, round && (() => round)))),
  );
  const value = withOrigin(makeTuple(items), { kind: "blocks", blocks, file: scope.file });
  return chosen(value, { by: collections.filter(isDefined) });
}

/** Nobody knows how many blocks there are. If the plan has one, though, a single `content` must have made it. */
function openValue(blocks: readonly Block[], by: readonly Evaluated[], scope: Scope): Evaluated {
  const items = blocks.map((block) => itemOf(possibleBodyOf(block, scope)));
  const [only, other] = items;
  const part = (): Evaluated => (only && !other ? only : undecided(items, by));
  return withOrigin(makeUnknown({ part }, items), { kind: "blocks", blocks, file: scope.file, open: { items, by } });
}

function itemOf(body: ScopedBody): Evaluated {
  return body.sections.reduce(
    (value, { file, block }) => via({ kind: "block", file, span: headerOf(block) }, value),
    bodyValue(body),
  );
}

function collectionOf(dynamic: Block, scope: Scope): Evaluated {
  const attribute = attributeOf(dynamic.body, "for_each");
  return attribute ? evaluateArgument({ file: scope.file, attribute }, scope) : UNKNOWN;
}

function bodyIn(block: Block, outer: Scope, round?: () => Round): ScopedBody {
  const name = round && iteratorName(block);
  const scope = round
    ? outer.with(
        name,
        once(() => iteratorOf(round())),
      )
    : outer;
  return { sections: contentOf(block, outer.file), scopeIn: () => scope };
}
