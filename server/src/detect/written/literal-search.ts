// The search of arguments' values. A literal is judged by where it stands, and by where its value goes.
import { lastName } from "../../base/path";
import { evaluate } from "../../eval/evaluate";
import type { Evaluated } from "../../eval/evaluated";
import { evaluatorOf } from "../../eval/module-evaluator";
import type { Site } from "../../eval/scope";
import { sourcesOf } from "../../eval/sources";
import { nameOfVariable } from "../../eval/variable-files";
import type { Schema } from "../../facts/schema";
import { type BlockInstance, keywordOf } from "../../modules/instances";
import { isMarkedSensitive } from "../../modules/sensitive";
import type { Expression } from "../../syntax/syntax";
import { isEvident, repeatsName, strengthOf } from "../classify";
import { QUICK } from "../flows/taint";
import { isSecretName } from "../names";
import { candidatesOf } from "./candidates";
import { holderAround, holderOf, ownerOf } from "./holders";
import { isInSecretCompany, judge } from "./judge";
import type { Holder, LiteralSecret, Sink } from "./literals";
import { isDeclaredPlain, isMaskedAt, isPayloadOf, valueAtPosition } from "./sinks";
import type { Taker } from "./stand-ins";
import { type ValuePosition, valuePositionsOf } from "./value-positions";
import { takesAsPassword } from "./weak-passwords";

/** What one place says about a literal: the place in which it stands, or one that it goes to. */
export interface Clue {
  readonly expression: Expression;
  /** It fills a marked place, or holds a credential by its form. */
  readonly isProved: boolean;
  readonly secrets: readonly LiteralSecret[];
  readonly taker?: Taker;
}

export class LiteralSearch {
  readonly #schema: Schema;

  constructor(schema: Schema) {
    this.#schema = schema;
  }

  inHolder(holder: Holder): Clue[] {
    const overrides = holder.block?.sections.slice(1).map(({ file, block: item }) => ({ ...holder, file, item })) ?? [];
    return [holder, ...overrides].flatMap((section) =>
      (section.item ? candidatesOf(section.file, section.item) : []).flatMap(({ valuePosition, embedded }) => {
        const { expression, name } = valuePosition;
        const isMarked = name !== "" && this.#isSecretPlace(holder, valuePosition);
        const isSensitive = isMarked || (name !== "" && isInSecretCompany(valuePosition));
        const judged = judge(valuePosition, name, isSensitive, embedded);
        const secrets = judged.map((one) => ({ ...one, holder: section, valuePosition }));
        const isProved = isMarked || embedded.length > 0;
        return isProved || secrets.length > 0 ? { expression, isProved, secrets } : [];
      }),
    );
  }

  /** Follows each of the block's places for a secret back to the literals that fill it. */
  upstreamOf(block: BlockInstance): Clue[] {
    const { declaration, module } = block;
    const isVariable = keywordOf(block) === "variable";
    if (isVariable && (module.path.length === 0 || !isMarkedSensitive(declaration))) return [];
    const given = isVariable
      ? follow(evaluatorOf(module).named(declaration.name), nameOfVariable(declaration), true, { block, path: [] })
      : [];
    const holder = holderOf(block);
    const read = valuePositionsOf(declaration.block)
      .filter(readsOwnValue)
      .flatMap((valuePosition) => {
        const { name, path } = valuePosition;
        const isSensitive = this.#isSecretPlace(holder, valuePosition);
        if (!isSensitive && !isSecretName(name)) return [];
        return follow(valueAtPosition(block, valuePosition), name, isSensitive, { block, path, valuePosition });
      });
    return [...given, ...read];
  }

  upstreamOfMarked(sink: Sink): Clue[] {
    return follow(evaluate(sink.block, sink.path), lastName(sink.path), true, sink);
  }

  #isSecretPlace(holder: Holder, valuePosition: ValuePosition): boolean {
    const { block, module } = holder;
    const { path } = valuePosition;
    if (block) return (isMaskedAt(block, path, this.#schema) || isPayloadOf(block, path)) && !isDeclaredPlain(block);
    const variable = module.module.find(
      /(?:^|\.)(var\.[^.]*)$/.exec(ownerOf(holder, valuePosition).address ?? "")?.[1] ?? "",
    );
    return variable !== undefined && isMarkedSensitive(variable);
  }
}

function follow(value: Evaluated, sinkName: string, isSensitive: boolean, taker: Taker): Clue[] {
  if (isSensitive && isDeclaredPlain(taker.block)) return [];
  return sourcesOf(value, QUICK).flatMap((source): Clue | [] => {
    if (source.kind !== "literal" || source.isDerived || !source.site.scope.module.isOwned) return [];
    const { expression } = source.site;
    const name = lastName(source.position) || sinkName;
    const text = expression.kind === "string" ? expression.value : undefined;
    const isPassword =
      isSensitive || (text !== undefined && !!taker.valuePosition && takesAsPassword(taker.valuePosition, text));
    if (text === undefined || !strengthOf(name, text, isPassword))
      return { expression, taker, isProved: false, secrets: [] };
    const secrets = judgedAsTaken(
      source.site,
      text,
      { name, isSensitive, isPassword },
      { block: taker.block, path: taker.path },
    );
    return { expression, taker, isProved: isSensitive, secrets };
  });
}

interface Taking {
  readonly name: string;
  readonly isSensitive: boolean;
  readonly isPassword: boolean;
}

function judgedAsTaken(
  { expression, scope }: Site,
  text: string,
  { name, isSensitive, isPassword }: Taking,
  sink: Sink,
): LiteralSecret[] {
  const holder = holderAround(scope.file, scope.module, expression);
  const valuePosition = holder?.item && valuePositionsOf(holder.item).find((one) => one.expression === expression);
  // Its own name may say better what it is: the `name` of a pair, or a variable that is called an id.
  if (!valuePosition || (strengthOf(valuePosition.name, text, true) === undefined && !isSecretName(name))) return [];
  // `deploy_api_token` under `api_token` says what belongs there, wherever it goes from there.
  if (repeatsName(valuePosition.name, text)) return [];
  // Plain words under another name need a mark: `db_name` doesn't become a secret by going to a `password` key.
  if (!isPassword && !isEvident(name, text, false) && !isSecretName(valuePosition.name)) return [];
  const restsOnPlace = isSensitive || (isPassword && !isEvident(name, text, false));
  return judge(valuePosition, name, restsOnPlace, []).map((one) => ({ ...one, holder, valuePosition, sink }));
}

/** An attribute of another resource is never a literal, so only names that the code defines are worth following. */
function readsOwnValue({ expression, name }: ValuePosition): boolean {
  let root = expression.kind === "template" && expression.parts.length === 1 ? expression.parts[0] : expression;
  while (root?.kind === "get" || root?.kind === "index") root = root.target;
  return (
    name !== "" &&
    (root?.kind === "call" || (root?.kind === "variable" && /^(?:var|local|each|module)$/.test(root.name)))
  );
}
