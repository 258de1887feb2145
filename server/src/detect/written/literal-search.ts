// The search of arguments' values. A literal is judged by where it stands, and by where its value goes.
import { getOrCreate } from "../../base/collections";
import { lastName } from "../../base/path";
import { evaluate } from "../../eval/evaluate";
import type { Evaluated } from "../../eval/evaluated";
import { evaluatorOf } from "../../eval/module-evaluator";
import { sourcesOf } from "../../eval/sources";
import type { Schema } from "../../facts/schema";
import { type BlockInstance, keywordOf } from "../../modules/instances";
import { isMarkedSensitive } from "../../modules/sensitive";
import type { Expression } from "../../syntax/syntax";
import { classify, isEvident, repeatsName, strengthOf } from "../classify";
import { QUICK } from "../flows/taint";
import { isSecretName } from "../names";
import { namesSetting } from "../places/plain-settings";
import { candidatesOf } from "./candidates";
import { holderAround, holderOf, ownerOf } from "./holders";
import { isInSecretCompany, judge, type Judged } from "./judge";
import type { Holder, LiteralSecret, Sink } from "./literals";
import { isDeclaredPlain, isMaskedAt, isPayloadOf, isStoredValue, labelsOfStored, valueAtPosition } from "./sinks";
import { isLoginToAnyServer, isStandInLogin, type Taker } from "./stand-ins";
import { isDescribedAsPointer, Uses } from "./uses";
import { type ValuePosition, valuePositionsOf } from "./value-positions";
import { takesAsPassword } from "./weak-passwords";

export class LiteralSearch {
  readonly #found = new Map<Expression, readonly LiteralSecret[]>();
  /** The literals that are known to fill a marked place. */
  readonly #proved = new Set<Expression>();
  /** The places for a secret that each literal goes to. */
  readonly #takers = new Map<Expression, Taker[]>();
  readonly #schema: Schema;
  #uses: Uses | undefined;

  constructor(schema: Schema) {
    this.#schema = schema;
  }

  /** One that only its name gave away is faint if the code shows that it names something, or waits to be filled in. */
  secrets(): LiteralSecret[] {
    return [...this.#found.values()]
      .flat()
      .map((secret) => ({ ...secret, isLogin: this.#isLogin(secret) }))
      .map((secret) =>
        this.#isPointer(secret) || this.#isStandIn(secret) || isStoredSetting(secret)
          ? { ...secret, credential: { ...secret.credential, strength: "faint" } }
          : secret,
      );
  }

  inHolder(holder: Holder): void {
    const overrides = holder.block?.sections.slice(1).map(({ file, block: item }) => ({ ...holder, file, item })) ?? [];
    for (const section of [holder, ...overrides]) {
      for (const { valuePosition, embedded } of section.item ? candidatesOf(section.file, section.item) : []) {
        if (this.#found.has(valuePosition.expression)) continue;
        const isMarked = valuePosition.name !== "" && this.#isSecretPlace(holder, valuePosition);
        if (isMarked || embedded.length > 0) this.#proved.add(valuePosition.expression);
        const isSensitive = isMarked || (valuePosition.name !== "" && isInSecretCompany(valuePosition));
        this.#keep(section, valuePosition, judge(valuePosition, valuePosition.name, isSensitive, embedded));
      }
    }
  }

  /** Follows each of the block's places for a secret back to the literals that fill it. */
  upstreamOf(block: BlockInstance): void {
    const { declaration, module } = block;
    if (keywordOf(block) === "variable") {
      const name = declaration.name.slice("var.".length);
      if (!module.call || !isMarkedSensitive(declaration)) return;
      this.#follow(evaluatorOf(module).named(declaration.name), name, true, { block, path: [] });
    }
    const holder = holderOf(block);
    for (const valuePosition of valuePositionsOf(declaration.block).filter(readsOwnValue)) {
      const isSensitive = this.#isSecretPlace(holder, valuePosition);
      if (!isSensitive && !isSecretName(valuePosition.name)) continue;
      this.#follow(
        valueAtPosition(block, valuePosition),
        valuePosition.name,
        isSensitive,
        { block, path: valuePosition.path },
        valuePosition,
      );
    }
  }

  upstreamOfMarked(sink: Sink): void {
    this.#follow(evaluate(sink.block, sink.path), lastName(sink.path), true, sink);
  }

  #follow(value: Evaluated, sinkName: string, isSensitive: boolean, sink: Sink, sinkPosition?: ValuePosition): void {
    if (isSensitive && isDeclaredPlain(sink.block)) return;
    for (const source of sourcesOf(value, QUICK)) {
      if (source.kind !== "literal" || source.isDerived || !source.site.scope.module.isOwned) continue;
      const { expression, scope } = source.site;
      const { file } = scope;
      getOrCreate(this.#takers, expression, () => []).push({ ...sink, valuePosition: sinkPosition });
      const name = lastName(source.position) || sinkName;
      if (expression.kind !== "string") continue;
      const isPassword = isSensitive || (!!sinkPosition && takesAsPassword(sinkPosition, expression.value));
      if (!strengthOf(name, expression.value, isPassword)) continue;
      if (isSensitive) this.#proved.add(expression);
      if (this.#found.get(expression)?.some(({ credential }) => credential.strength !== "faint")) continue;
      const holder = holderAround(file, scope.module, expression);
      const valuePosition =
        holder?.item && valuePositionsOf(holder.item).find((candidate) => candidate.expression === expression);
      // Its own name may say better what it is: the `name` of a pair, or a variable that is called an id.
      if (
        !valuePosition ||
        (strengthOf(valuePosition.name, expression.value, true) === undefined && !isSecretName(name))
      )
        continue;
      // `deploy_api_token` under `api_token` says what belongs there, wherever it goes from there.
      if (repeatsName(valuePosition.name, expression.value)) continue;
      // Plain words under another name need a mark: `db_name` doesn't become a secret by going to a `password` key.
      if (!isPassword && !isEvident(name, expression.value, false) && !isSecretName(valuePosition.name)) continue;
      const restsOnPlace = isSensitive || (isPassword && !isEvident(name, expression.value, false));
      this.#keep(holder, valuePosition, judge(valuePosition, name, restsOnPlace, []), sink);
    }
  }

  #keep(holder: Holder, valuePosition: ValuePosition, judged: readonly Judged[], sink?: Sink): void {
    if (judged.length === 0) return;
    this.#found.set(
      valuePosition.expression,
      judged.map((one) => ({ ...one, holder, valuePosition, sink })),
    );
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

  #isStandIn(secret: LiteralSecret): boolean {
    const { holder, valuePosition, isEmbedded } = secret;
    return valuePosition !== undefined && !isEmbedded && isStandInLogin(holder, valuePosition, this.#takersOf(secret));
  }

  #isLogin(secret: LiteralSecret): boolean {
    const { holder, valuePosition } = secret;
    const own = holder.block ? [{ block: holder.block, path: valuePosition?.path ?? [], valuePosition }] : [];
    return [...own, ...this.#takersOf(secret)].some(isLoginToAnyServer);
  }

  #takersOf({ valuePosition }: LiteralSecret): readonly Taker[] {
    return (valuePosition && this.#takers.get(valuePosition.expression)) ?? [];
  }

  #isPointer({ holder, valuePosition }: LiteralSecret): boolean {
    const { item, module, block } = holder;
    if (valuePosition?.expression.kind !== "string" || this.#proved.has(valuePosition.expression)) return false;
    const keyword = block && keywordOf(block);
    if (keyword && !["variable", "locals", "module"].includes(keyword)) return false;
    const variable =
      keyword === "variable" && item?.kind === "block" && valuePosition.path.length === 1 ? item : undefined;
    if (variable && isDescribedAsPointer(variable) && classify(valuePosition.expression.value) !== "random")
      return true;
    this.#uses ??= new Uses(module.config, this.#schema);
    return this.#uses.areAllPointers(variable?.labels[0]?.text ?? lastName(valuePosition.path));
  }
}

/** Plain words that a store holds under a name such as `master_username`. */
function isStoredSetting({ holder: { block }, valuePosition, isEmbedded }: LiteralSecret): boolean {
  if (!block || isEmbedded || valuePosition?.expression.kind !== "string") return false;
  const { path, expression } = valuePosition;
  const isStored = keywordOf(block) === "resource" && path.length === 1 && isStoredValue(path);
  return isStored && classify(expression.value) === "words" && labelsOfStored(block).some(namesSetting);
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
