// The search of arguments' values. A literal is judged by where it stands, and by where its value goes.
import { getOrCreate } from "../../base/collections";
import { lastName } from "../../base/path";
import { evaluate } from "../../eval/evaluate";
import type { Evaluated } from "../../eval/evaluated";
import { evaluatorOf } from "../../eval/module-evaluator";
import { sourcesOf } from "../../eval/sources";
import type { Expression } from "../../hcl/syntax";
import type { Schema } from "../../knowledge/schema";
import { type BlockInstance, keywordOf } from "../../modules/instances";
import { isMarkedSensitive } from "../../modules/sensitive";
import { QUICK } from "../flows/taint";
import { isEvident, lookOf, strengthOf } from "../looks";
import { isSecretName } from "../names";
import { holderAround, holderOf, ownerOf } from "./holders";
import { isInSecretCompany, judge, type Judged } from "./judge";
import type { Holder, LiteralSecret, Sink } from "./literals";
import { isDeclaredPlain, isMaskedAt, isPayloadOf, slotValue } from "./sinks";
import { type Slot, slotsOf } from "./slots";
import { isLoginToAnyServer, isStandInLogin, type Taker } from "./stand-ins";
import { suspectsOf } from "./suspects";
import { isDescribedAsPointer, Uses } from "./uses";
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
        this.#isPointer(secret) || this.#isStandIn(secret)
          ? { ...secret, credential: { ...secret.credential, strength: "faint" } }
          : secret,
      );
  }

  inHolder(holder: Holder): void {
    const overrides = holder.block?.sections.slice(1).map(({ file, block: item }) => ({ ...holder, file, item })) ?? [];
    for (const section of [holder, ...overrides]) {
      for (const { slot, embedded } of section.item ? suspectsOf(section.file, section.item) : []) {
        if (this.#found.has(slot.expression)) continue;
        const isMarked = slot.name !== "" && this.#isSecretPlace(holder, slot);
        if (isMarked || embedded.length > 0) this.#proved.add(slot.expression);
        const isSensitive = isMarked || (slot.name !== "" && isInSecretCompany(slot));
        this.#keep(section, slot, judge(slot, slot.name, isSensitive, embedded));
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
    for (const slot of slotsOf(declaration.block).filter(readsOwnValue)) {
      const isSensitive = this.#isSecretPlace(holder, slot);
      if (!isSensitive && !isSecretName(slot.name)) continue;
      this.#follow(slotValue(block, slot), slot.name, isSensitive, { block, path: slot.path }, slot);
    }
  }

  upstreamOfMarked(sink: Sink): void {
    this.#follow(evaluate(sink.block, sink.path), lastName(sink.path), true, sink);
  }

  #follow(value: Evaluated, sinkName: string, isSensitive: boolean, sink: Sink, sinkSlot?: Slot): void {
    if (isSensitive && isDeclaredPlain(sink.block)) return;
    for (const source of sourcesOf(value, QUICK)) {
      if (source.kind !== "literal" || source.isDerived || !source.site.scope.module.isOwned) continue;
      const { expression, scope } = source.site;
      const { file } = scope;
      getOrCreate(this.#takers, expression, () => []).push({ ...sink, slot: sinkSlot });
      const name = lastName(source.position) || sinkName;
      if (expression.kind !== "string") continue;
      const isPassword = isSensitive || (!!sinkSlot && takesAsPassword(sinkSlot, expression.value));
      if (!strengthOf(name, expression.value, isPassword)) continue;
      if (isSensitive) this.#proved.add(expression);
      if (this.#found.get(expression)?.some(({ credential }) => credential.strength !== "faint")) continue;
      const holder = holderAround(file, scope.module, expression);
      const slot = holder?.item && slotsOf(holder.item).find((candidate) => candidate.expression === expression);
      // Its own name may say better what it is: the `name` of a pair, or a variable that is called an id.
      if (!slot || (strengthOf(slot.name, expression.value, true) === undefined && !isSecretName(name))) continue;
      // Plain words under another name need a mark: `db_name` doesn't become a secret by going to a `password` key.
      if (!isPassword && !isEvident(name, expression.value, false) && !isSecretName(slot.name)) continue;
      const restsOnPlace = isSensitive || (isPassword && !isEvident(name, expression.value, false));
      this.#keep(holder, slot, judge(slot, name, restsOnPlace, []), sink);
    }
  }

  #keep(holder: Holder, slot: Slot, judged: readonly Judged[], sink?: Sink): void {
    if (judged.length === 0) return;
    this.#found.set(
      slot.expression,
      judged.map((one) => ({ ...one, holder, slot, sink })),
    );
  }

  #isSecretPlace(holder: Holder, slot: Slot): boolean {
    const { block, module } = holder;
    const { path } = slot;
    if (block) return (isMaskedAt(block, path, this.#schema) || isPayloadOf(block, path)) && !isDeclaredPlain(block);
    const variable = module.module.find(/(?:^|\.)(var\.[^.]*)$/.exec(ownerOf(holder, slot).address ?? "")?.[1] ?? "");
    return variable !== undefined && isMarkedSensitive(variable);
  }

  #isStandIn(secret: LiteralSecret): boolean {
    const { holder, slot, isEmbedded } = secret;
    return slot !== undefined && !isEmbedded && isStandInLogin(holder, slot, this.#takersOf(secret));
  }

  #isLogin(secret: LiteralSecret): boolean {
    const { holder, slot } = secret;
    const own = holder.block ? [{ block: holder.block, path: slot?.path ?? [], slot }] : [];
    return [...own, ...this.#takersOf(secret)].some(isLoginToAnyServer);
  }

  #takersOf({ slot }: LiteralSecret): readonly Taker[] {
    return (slot && this.#takers.get(slot.expression)) ?? [];
  }

  #isPointer({ holder, slot }: LiteralSecret): boolean {
    const { item, module, block } = holder;
    if (slot?.expression.kind !== "string" || this.#proved.has(slot.expression)) return false;
    const keyword = block && keywordOf(block);
    if (keyword && !["variable", "locals", "module"].includes(keyword)) return false;
    const variable = keyword === "variable" && item?.kind === "block" && slot.path.length === 1 ? item : undefined;
    if (variable && isDescribedAsPointer(variable) && lookOf(slot.expression.value) !== "random") return true;
    this.#uses ??= new Uses(module.config, this.#schema);
    return this.#uses.areAllPointers(variable?.labels[0]?.text ?? lastName(slot.path));
  }
}

/** An attribute of another resource is never a literal, so only names that the code defines are worth following. */
function readsOwnValue({ expression, name }: Slot): boolean {
  let root = expression.kind === "template" && expression.parts.length === 1 ? expression.parts[0] : expression;
  while (root?.kind === "get" || root?.kind === "index") root = root.target;
  return (
    name !== "" &&
    (root?.kind === "call" || (root?.kind === "variable" && /^(?:var|local|each|module)$/.test(root.name)))
  );
}
