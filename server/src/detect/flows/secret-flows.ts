// Where the code hands a secret on, and whether a mark goes with it. This needs no plan.
import { groupBy } from "../../base/collections";
import { gather, itemByItem } from "../../base/gather";
import type { NameText } from "../../base/names";
import { lastName, pathAt } from "../../base/path";
import { type Memo, once, onceFor, oncePer, partsOfQuery, Query, recall } from "../../base/query";
import { scopeOf } from "../../eval/evaluate";
import { marksIn, UNMASKED } from "../../eval/evaluated";
import type { Hop } from "../../eval/origin";
import { isMarkedHop, type Search, type Source } from "../../eval/sources";
import type { Schema } from "../../facts/schema";
import type { Config } from "../../modules/config";
import { gatherFromBlocks } from "../../modules/each-block";
import { type BlockInstance, keylessOf, keywordOf, type ModuleInstance, nameOf } from "../../modules/instances";
import { argumentOf, type Declaration, type Module } from "../../modules/module";
import { isMarkedSensitive } from "../../modules/sensitive";
import type { Block, Expression, SourceFile } from "../../syntax/syntax";
import { isEvident } from "../classify";
import { isSecretName, kindOfName, mayPointAtSecret, mentionsPublicThing } from "../names";
import { mayHoldSecret } from "../written/candidates";
import type { Sink } from "../written/literals";
import { isDeclaredPlain, isMaskedAt, valueAtPosition } from "../written/sinks";
import { isDescribedAsPointer, Uses } from "../written/uses";
import { type ValuePosition, valuePositionsOf } from "../written/value-positions";
import { isWithin } from "./paths";
import { QUICK, taintsOf, writtenText } from "./taint";

export interface SecretFlow {
  readonly valuePosition: ValuePosition;
  readonly taint: Source;
  /** As the code names it: `var.x`, `random_password.y.result`. */
  readonly source: NameText;
  /** False for a value that was marked, where nothing says that it is a credential. */
  readonly isCredential: boolean;
  /** A mark reaches the position, so plan text hides it. */
  readonly isMasked: boolean;
  /** A place that masks the same value, where that is what shows it to be a secret. */
  readonly twin?: Sink;
}

interface Traced {
  readonly valuePosition: ValuePosition;
  readonly flows: readonly SecretFlow[];
  /** The evaluator or the search met a limit, so there may be more flows. */
  readonly isCutShort: boolean;
}

interface Twin extends Sink {
  /** False for the payload of a secret store, which is as often a host name. */
  readonly isNamed: boolean;
}

/** For the few places that are sure to be printed, where a quick search isn't enough. */
const THOROUGH: Search = { mostSteps: 50_000 };

const PAYLOAD = /^(?:value|content|data_json)$/;
const STORED = /^secret_(?:string|data)$/;

const computedPositionsOf = oncePer((block: Block) =>
  valuePositionsOf(block).filter(({ expression }) => expression.kind !== "string"),
);

export class SecretFlows {
  readonly #flows = oncePer<BlockInstance, Map<Expression, Memo<Traced>>>(() => new Map());
  readonly #twins: Query<Map<unknown, Twin>>;
  readonly #hasPointer = onceFor((key: string) => new Uses(this.code, this.schema).hasPointer(key));

  /** False for most code, which then needn't be followed at all. */
  readonly mayLeak = once((): boolean => {
    const isUnmarked = (variable: Declaration): boolean => isSecretName(variable.name) && !isMarkedSensitive(variable);
    const mayUnmask = ({ module }: ModuleInstance): boolean =>
      callsNonsensitive(module) || module.all("variable").some(isUnmarked);
    return this.code.modules().some(mayUnmask) || this.#twins.get().size > 0;
  });

  constructor(
    private readonly code: Config,
    private readonly schema: Schema,
    markedByPlan: () => readonly Sink[],
  ) {
    const byBlock = new Query(() => groupBy(markedByPlan(), ({ block }) => block.declaration.name));
    const markedIn = partsOfQuery(
      byBlock,
      (all, name: NameText): readonly Sink[] => all.get(name) ?? [],
      itemByItem<Sink>(),
    );
    const bySign = gatherFromBlocks(code, (block) =>
      mayHoldSecret(block, schema) ? this.#twinsIn(block, markedIn) : [],
    );
    const byMark = gather(markedByPlan, ({ block }) =>
      mayHoldSecret(block, schema) ? [] : this.#twinsIn(block, markedIn),
    );
    this.#twins = new Query(() => {
      const twins = new Map<unknown, Twin>();
      for (const [identity, twin] of [...bySign(), ...byMark()])
        if (twin.isNamed || !twins.has(identity)) twins.set(identity, twin);
      return twins;
    });
  }

  /** Whether a `nonsensitive()` may lie on a way to the position. */
  mayBeUnmarked(block: BlockInstance, valuePosition: ValuePosition): boolean {
    const value = scopeOf(block).evaluate(valuePosition.whole);
    return (marksIn(value) & UNMASKED) !== 0 || (value.origin.kind === "untraced" && !value.origin.isCycle);
  }

  /** The block comes without a key, and stands for all its instances. */
  into(block: BlockInstance, isWanted: (valuePosition: ValuePosition) => boolean): SecretFlow[] {
    return this.#quickly(block, isWanted).flatMap(({ flows }) => flows);
  }

  /** The same for each position, with a longer search where it takes one. */
  thoroughlyInto(block: BlockInstance, isWanted: (valuePosition: ValuePosition) => boolean): Traced[] {
    return this.#quickly(block, isWanted).map((traced) =>
      traced.isCutShort ? this.#trace(block, traced.valuePosition, THOROUGH) : traced,
    );
  }

  #quickly(block: BlockInstance, isWanted: (valuePosition: ValuePosition) => boolean): Traced[] {
    const wanted = computedPositionsOf(block.declaration.block).filter(isWanted);
    if (wanted.length === 0) return [];
    const known = this.#flows(keylessOf(block.declaration, block.module));
    return [
      ...new Set(
        wanted.map((valuePosition) =>
          recall(known, valuePosition.whole, () => this.#trace(block, valuePosition, QUICK)),
        ),
      ),
    ];
  }

  #trace(block: BlockInstance, valuePosition: ValuePosition, search: Search): Traced {
    const taints = taintsOf(scopeOf(block).evaluate(valuePosition.whole), search);
    const origins = taints.flatMap((taint) => (taint.isLegible && this.#originOf(taint)) || []);
    // One mark anywhere in a string hides all of it.
    const isMasked = origins.length > 0 && taints.some((taint) => carriesMark(taint, this.schema));
    const flows = origins.map((origin) => ({ ...origin, valuePosition, isMasked }));
    return { valuePosition, flows, isCutShort: taints.some((taint) => taint.kind === "untraced" && !taint.isCycle) };
  }

  #originOf(taint: Source): Omit<SecretFlow, "valuePosition" | "isMasked"> | undefined {
    const { trail } = taint;
    if (taint.kind === "block") {
      const { block, path } = taint;
      const isCredential = isCredentialOf(block, lastName(path), path.length);
      const source = pathAt(nameOf(block), path);
      return isCredential || isMaskedAt(block, path, this.schema) ? { taint, source, isCredential } : undefined;
    }
    const variables = trail.filter(({ kind }) => kind === "variable");
    const source = variables.at(-1)?.name;
    const twin = this.#twins.get().get(identityOf(taint));
    if (source === undefined) return undefined;
    const names = [lastName(taint.kind === "input" ? taint.path : []), ...variables.flatMap(scalarName)];
    const name = twin?.isNamed ? "password" : names.find((one) => this.#namesCredential(one, variables));
    const written = writtenText(taint);
    const isCredential = name !== undefined && (written === undefined || isEvident(name, written, true));
    return isCredential || twin || variables.some(isMarkedHop) ? { taint, source, isCredential, twin } : undefined;
  }

  /** With no mark to go by, the name must leave no doubt, and the code must not use the value to point at something. */
  #namesCredential(name: string, variables: readonly Hop[]): boolean {
    if (!isSecretName(name)) return false;
    if (variables.some(isMarkedHop)) return true;
    const isDescribed = variables.some(({ declaration }) => declaration && isDescribedAsPointer(declaration.block));
    const key = name.replace(/^var\./, "");
    return !isDescribed && !mayPointAtSecret(key) && !mayBeKeyId(key) && !this.#hasPointer(key);
  }

  /** The unmarked inputs that fill a masked password, key or payload, each by its identity. */
  #twinsIn(block: BlockInstance, markedIn: (name: NameText) => readonly Sink[]): [unknown, Twin][] {
    const { declaration } = block;
    return valuePositionsOf(declaration.block).flatMap((valuePosition): [unknown, Twin][] => {
      const { expression, name, path } = valuePosition;
      const isNamed = expression.kind === "get" && isSecretName(name);
      if (!isNamed && (expression.kind !== "get" || !isStoredBy(block, valuePosition))) return [];
      const isMarked = (sink: Sink): boolean => sink.block.declaration === declaration && isWithin(path, sink.path);
      if (!isMaskedAt(block, path, this.schema) && !markedIn(declaration.name).some(isMarked)) return [];
      const [only, ...others] = taintsOf(valueAtPosition(block, valuePosition), QUICK);
      if (!only || others.length > 0 || only.isMarked || only.isDerived) return [];
      return only.kind === "block" || only.kind === "untraced" ? [] : [[identityOf(only), { block, path, isNamed }]];
    });
  }
}

/** Beside a secret key, an "access key" is the public half. */
function mayBeKeyId(name: string): boolean {
  return /access_?key$/i.test(name) && !/secret|storage|primary|secondary/i.test(name);
}

function isStoredBy(block: BlockInstance, { name }: ValuePosition): boolean {
  return PAYLOAD.test(name) && keywordOf(block) === "resource" && !isDeclaredPlain(block);
}

export const callsNonsensitive = oncePer(({ files }: Module): boolean => files.some(mentionsNonsensitive));

const mentionsNonsensitive = oncePer(({ text }: SourceFile): boolean => text.includes("nonsensitive"));

/** Whether the value arrives with a mark, from the code or from a provider's schema. */
export function carriesMark(taint: Source, schema: Schema): boolean {
  return taint.isMarked || (!taint.unmarking && taint.kind === "block" && isMaskedAt(taint.block, taint.path, schema));
}

/** `random_password.x.result` is one by its type, and `data.aws_ssm_parameter.api_key.value` by its label. */
function isCredentialOf({ declaration }: BlockInstance, attribute: string, depth: number): boolean {
  // A store holds settings too, which is why people take the mark off.
  const label = declaration.block.labels[1]?.text ?? "";
  if (STORED.test(attribute) && mentionsPublicThing(label) && !isSecretName(label)) return false;
  if (isSecretName(attribute)) return true;
  const isPayload = depth === 1 && /^(?:result|value|data|secret_data|data_json)$/.test(attribute);
  return isPayload && declaration.block.labels.some(({ text }) => isSecretName(text));
}

/** An object that is called a secret has parts that are none, such as its name. */
function scalarName({ declaration, name }: Hop): string[] {
  if (name === undefined) return [];
  const type = declaration && argumentOf(declaration.sections, "type")?.attribute.value;
  const isString =
    type === undefined ? kindOfName(name) === "password" : type.kind === "variable" && type.name === "string";
  return isString ? [name] : [];
}

function identityOf(taint: Source): unknown {
  if (taint.kind === "literal") return taint.site.expression;
  const variable = taint.trail.findLast(({ kind }) => kind === "variable")?.declaration;
  return [variable?.file.path, variable?.name, ...(taint.kind === "input" ? taint.path : [])].join(" ");
}
