// Secrets that are written out in the code. A literal is judged by where it stands, and by where its value goes.
import { modulePrefix } from "../base/address";
import { lastName, type Path } from "../base/path";
import { contains, type Span } from "../base/position";
import { eachInSteps, filterInSteps, type Steps } from "../base/steps";
import type { Config } from "../config/config";
import { instanceOf, keywordOf, nameOf } from "../config/instances";
import { intoName } from "../config/references";
import { sourcesOf } from "../config/sources";
import type { BlockInstance, ModuleInstance, Term } from "../config/term";
import { textOf } from "../hcl/query";
import type { Attribute, Block, Expression, SourceFile } from "../hcl/syntax";
import type { Schema } from "../knowledge/schema";
import { Secret } from "../value/secret";
import { stringValue } from "../value/value";
import type { Credential } from "./credential";
import { isEvident, lookOf, strengthOf } from "./looks";
import { isSecretName } from "./names";
import { isDeclaredPlain, isMaskedAt, isPayloadOf, slotTerm } from "./sinks";
import { type Slot, slotsOf } from "./slots";
import { mayHoldSecret, suspectsOf } from "./suspects";
import { searchBudget } from "./taint";
import { isMarkedSensitive } from "./variables";

/** Where a literal is written: in a block, or in a variable file. */
export interface Holder {
  readonly file: SourceFile;
  readonly module: ModuleInstance;
  readonly item: Block | Attribute;
  readonly block?: BlockInstance;
}

export interface LiteralSecret {
  readonly holder: Holder;
  readonly slot: Slot;
  /** Its span is the whole literal, quotes included, unless `isEmbedded`. */
  readonly credential: Credential;
  readonly isEmbedded: boolean;
  /** The place for a secret that it goes to, if that is what gives it away. */
  readonly sink?: Sink;
}

export interface Sink {
  readonly block: BlockInstance;
  readonly path: Path;
}

export function* literalSecretsOf(code: Config, schema: Schema, markedByPlan: readonly Sink[]): Steps<LiteralSecret[]> {
  const search = new LiteralSearch(schema);
  const blocks = yield* filterInSteps(code.blocks(), (block) => mayHoldSecret(block, schema));
  const owned = blocks.filter(({ scope }) => scope.module.isOwned);
  yield* eachInSteps(owned, (block) => search.inHolder(holderOf(block)));
  for (const file of code.rootVariables.files()) {
    for (const item of file.body.attributes) search.inHolder({ file, module: code.root, item });
  }
  yield* eachInSteps(blocks, (block) => search.upstreamOf(block));
  yield* eachInSteps(markedByPlan, (sink) => search.follow(sink.block, sink.path, lastName(sink.path), true, sink));
  return [...search.found.values()].flat();
}

/** Only those that these blocks hold, or use as secrets. */
export function literalSecretsAmong(blocks: readonly BlockInstance[], schema: Schema): LiteralSecret[] {
  const search = new LiteralSearch(schema);
  const suspects = blocks.filter((block) => mayHoldSecret(block, schema));
  for (const block of suspects) search.inHolder(holderOf(block));
  for (const block of suspects) search.upstreamOf(block);
  return [...search.found.values()].flat();
}

/** For the gate to mask. */
export function secretValue(secret: LiteralSecret): Secret {
  return new Secret(stringValue(secretText(secret)));
}

/** The secret as the code spells it, without quotes. */
export function secretText({ holder, slot, credential, isEmbedded }: LiteralSecret): string {
  return !isEmbedded && slot.expression.kind === "string" ? slot.expression.value : textOf(holder.file, credential);
}

/** As a finding names the literal's owner, and the path from there: `var.x`, `local.x`, `aws_y.z`. */
export function ownerOf({ block, module }: Holder, { path }: Slot): { address: string; path: Path } {
  const type = block && keywordOf(block);
  const [first, ...rest] = path;
  if (!block || type === "locals") {
    return { address: `${modulePrefix(module.path)}${block ? "local" : "var"}.${String(first)}`, path: rest };
  }
  return { address: nameOf(block), path: type === "variable" || type === "output" ? rest : path };
}

function holderOf(block: BlockInstance): Holder {
  return { file: block.declaration.file, module: block.scope.module, item: block.declaration.block, block };
}

class LiteralSearch {
  readonly found = new Map<Expression, LiteralSecret[]>();
  readonly #schema: Schema;

  constructor(schema: Schema) {
    this.#schema = schema;
  }

  inHolder(holder: Holder): void {
    const overrides = holder.block?.sections.slice(1).map(({ file, block: item }) => ({ ...holder, file, item })) ?? [];
    for (const section of [holder, ...overrides]) {
      for (const { slot, embedded } of suspectsOf(section.file, section.item)) {
        if (this.found.has(slot.expression)) continue;
        const isSensitive = slot.name !== "" && (isInSecretCompany(slot) || this.#isSecretPlace(holder, slot.path));
        this.#judge(section, slot, wholeSecret(slot, slot.name, isSensitive), embedded);
      }
    }
  }

  /** Follows each of the block's places for a secret back to the literals that fill it. */
  upstreamOf(block: BlockInstance): void {
    const { declaration, scope } = block;
    if (keywordOf(block) === "variable") {
      const name = declaration.name.slice("var.".length);
      if (!scope.module.call || !isMarkedSensitive(declaration)) return;
      this.follow(intoName("var", scope, [name]).term, [], name, true, { block, path: [] });
    }
    const holder = holderOf(block);
    for (const slot of slotsOf(declaration.block).filter(readsOwnValue)) {
      const isSensitive = this.#isSecretPlace(holder, slot.path);
      if (!isSensitive && !isSecretName(slot.name)) continue;
      this.follow(slotTerm(block, slot), [], slot.name, isSensitive, { block, path: slot.path });
    }
  }

  follow(term: Term, path: Path, sinkName: string, isSensitive: boolean, sink: Sink): void {
    if (isSensitive && isDeclaredPlain(sink.block)) return;
    for (const source of sourcesOf(term, path, searchBudget())) {
      if (source.kind !== "literal" || source.isDerived || !source.term.scope.module.isOwned) continue;
      const { expression, file, scope } = source.term;
      const name = lastName(source.position) || sinkName;
      if (expression.kind !== "string" || this.found.has(expression) || !isEvident(name, expression.value, isSensitive))
        continue;
      const holder = holderAround(file, scope.module, expression);
      const slot = holder && slotsOf(holder.item).find((candidate) => candidate.expression === expression);
      // Its own name may say better what it is: the `name` of a pair, or a variable that is called an id.
      if (slot && strengthOf(slot.name, expression.value, true) === undefined && !isSecretName(name)) continue;
      if (slot) this.#judge(holder, slot, wholeSecret(slot, name, isSensitive), [], sink);
    }
  }

  #judge(
    holder: Holder,
    slot: Slot,
    whole: Credential | undefined,
    embedded: readonly Credential[],
    sink?: Sink,
  ): void {
    const [first] = embedded;
    const length = slot.expression.kind === "string" ? slot.expression.value.trim().length : Infinity;
    const isAll = first !== undefined && (first.end - first.start === length || isKeyFile(slot.expression));
    const { start, end } = slot.expression;
    const single = isAll ? { ...first, start, end } : first ? undefined : whole;
    const secrets = single ? [single] : embedded;
    if (secrets.length === 0) return;
    this.found.set(
      slot.expression,
      secrets.map((credential) => ({ holder, slot, credential, isEmbedded: !single, sink })),
    );
  }

  #isSecretPlace({ block, module }: Holder, path: Path): boolean {
    if (block) return (isMaskedAt(block, path, this.#schema) || isPayloadOf(block, path)) && !isDeclaredPlain(block);
    const variable = module.module.find(`var.${String(path[0])}`);
    return variable !== undefined && isMarkedSensitive(variable);
  }
}

/** Under a key such as `secrets`, plain words are more often the names of secrets than their values. */
function isInSecretCompany({ isDeclaredSecret, expression }: Slot): boolean {
  return isDeclaredSecret && expression.kind === "string" && lookOf(expression.value) !== "words";
}

function wholeSecret({ expression }: Slot, name: string, isSensitive: boolean): Credential | undefined {
  const strength = expression.kind === "string" ? strengthOf(name, expression.value, isSensitive) : undefined;
  if (!strength || strength === "faint") return undefined;
  return { start: expression.start, end: expression.end, what: "a secret", strength, name };
}

function isKeyFile(expression: Expression): boolean {
  return expression.kind === "string" && /^\s*-----BEGIN [^]*-----\s*$/.test(expression.value);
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

function holderAround(file: SourceFile, module: ModuleInstance, span: Span): Holder | undefined {
  const assignment = file.body.attributes.find((attribute) => contains(attribute, span));
  if (assignment) return { file, module, item: assignment };
  const declaration = module.module.declarations.find((other) => other.file === file && contains(other.block, span));
  return declaration && holderOf(instanceOf(declaration, module));
}
