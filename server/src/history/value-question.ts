// Which value the code gives an attribute.
import { type Address, localName } from "../base/address";
import { isDefined } from "../base/collections";
import type { Path } from "../base/path";
import { once } from "../base/query";
import { inflowOf } from "../detect/places/inflow";
import { pathInCode } from "../diff/code-path";
import type { AttributeDiff } from "../diff/diff";
import { equivalenceOf } from "../diff/equivalence";
import type { Gap } from "../diff/evidence";
import { isNormalForm, isNormalised } from "../diff/normalised";
import { evaluateMerged } from "../diff/provider-defaults";
import { isMapKey, orderInPlan } from "../diff/provider-filled";
import { evaluate, isAbsent } from "../eval/evaluate";
import { type Evaluated, isKnown } from "../eval/evaluated";
import { evaluatorOf } from "../eval/module-evaluator";
import { toValue } from "../eval/plain";
import { sourcesOf } from "../eval/sources";
import { Differ } from "../fixes/trial/differences";
import { type BlockInstance, instanceOf, isRepeated, keywordOf, nameOf, typeOf } from "../modules/instances";
import { movedFrom } from "../modules/moved";
import { agrees, type Order } from "../value/agree";
import { isEmpty, isOpaque, isZero, testPair } from "../value/compare";
import { decodeJson } from "../value/json";
import { asString, holds, NULL, partsOf, type Value, valueAt } from "../value/value";
import type { Checkout } from "./checkout";
import { findNoted, Footprint, NotedModule } from "./footprint";
import type { Question, Reading, StoredMatch } from "./question";
import type { Revision } from "./revision";
import { type Pin, pinOfIgnoring, pinOfProvider, pinsOfDataSource, pinsOfModule } from "./pins";

export class ValueQuestion implements Question {
  readonly path: Path;
  readonly canBeProved: boolean;
  readonly #stored: Value;
  /** The code's order counts only where the plan's does. */
  readonly #order: Order;
  readonly #planned = once(() => evaluateMerged(this.block, this.path));

  constructor(
    private readonly diff: AttributeDiff,
    private readonly block: BlockInstance,
    private readonly checkout: Checkout,
  ) {
    const { resource, path, stored, remote } = diff;
    this.path = pathInCode(resource, block, path).slice(0, path.length);
    this.canBeProved = !isOpaque(stored) && !resource.isRebuilt(path);
    this.#stored = isOpaque(stored) ? remote : stored;
    const isOrdered = resource.shapes.at(path) === "list" || orderInPlan(this.#stored, diff) !== undefined;
    this.#order = isOrdered ? "in order" : "any order";
  }

  read(revision: Revision, newer?: Reading): Reading {
    const { change } = this.diff.resource;
    const footprint = new Footprint(this.checkout);
    const current = newer?.address ?? change.address;
    const here = blockAt(revision, current, footprint);
    const former = here || !newer ? [] : [...movedFrom(newer.revision.evaluation().code, current), change.movedFrom];
    const address = former.filter(isDefined).find((one) => blockAt(revision, one, footprint)) ?? current;
    const block = here ?? blockAt(revision, address, footprint);
    if (!block) return { revision, state: "missing", address, footprint };
    const value = evaluateMerged(block, this.path);
    return { revision, state: isAbsent(value) || isKnown(value) ? "known" : "open", address, block, value, footprint };
  }

  isSame({ value: one }: Reading, { value: other }: Reading): boolean {
    if (!one || !other) return false;
    if (new Differ({ isAltered: () => false, ignoresMarks: true }).isSame(one, other)) return true;
    const [first, second] = [one, other].map(plain) as [Value, Value];
    // A key with an empty value is still a key.
    if (isMapKey(this.diff) && (first.kind === "null") !== (second.kind === "null")) return false;
    const [a = first, b = second] = isNormalForm(this.diff.planned) ? [first, second].map(decodeJson) : [];
    return agrees(a, b, this.#order) && agrees(b, a, this.#order) && hasSameKeys(a, b);
  }

  givesPlanned(reading: Reading): boolean {
    const { planned } = this.diff;
    // Revisions read what the state holds of other resources, and the plan was made with their new values.
    const value = reading.revision.commit ? reading.value : this.#planned();
    if (!value) return false;
    if (plain(value).kind === "null") return true;
    if (!isKnown(value)) return holds(planned, ({ kind }) => kind === "unknown");
    return this.#gives(toValue(value), planned);
  }

  /** Today's code gives the stored value from what the state holds, so only its inputs have changed. */
  isOnlyFed(now: Reading): boolean {
    return !this.isSame(now, { ...now, value: this.#planned() }) && this.matchWithStored(now) === "same";
  }

  matchWithStored({ value, state }: Reading): StoredMatch {
    if (!value || state !== "known") return "other";
    const [written, stored] = [plain(value), this.#stored];
    if (written.kind === "null")
      return stored.kind === "null" || (isZero(stored) && !isMapKey(this.diff)) ? "same" : "unset";
    if (this.#gives(written, stored)) return "same";
    const isRespelled = equivalenceOf({ ...this.diff, remote: stored, planned: written }, true) !== undefined;
    return isRespelled || agrees(written, stored, "any order") || testPair(written, stored, isAbridged)
      ? "alike"
      : "other";
  }

  pins({ value }: Reading): Pin[] {
    const sources = value ? sourcesOf(value, { everyBranch: true }) : [];
    const modules = new Set([
      this.block.module,
      ...sources.flatMap((one) => ("site" in one ? one.site.scope.module : [])),
    ]);
    const read = new Map(sources.flatMap((one) => (one.kind === "block" ? [[nameOf(one.block), one.block]] : [])));
    const isLeftToProvider = !value || plain(value).kind === "null";
    const [provider = ""] = typeOf(this.block).split("_");
    return [
      ...[...modules].flatMap(pinsOfModule),
      ...(isLeftToProvider ? [pinOfProvider(provider)] : []),
      ...[...read.values()].filter((block) => keywordOf(block) === "data").flatMap(pinsOfDataSource),
      pinOfIgnoring(this.diff),
    ];
  }

  isOlderThanState({ block: older }: Reading, { block: today }: Reading): boolean {
    const { stored } = this.diff.resource.change;
    if (!older || !today) return true;
    return new Differ({ isAltered: () => false, ignoresMarks: true })
      .between(evaluate(older), evaluate(today))
      .some(({ path, before, after }) => {
        const held = valueAt(stored, path);
        return (
          isKnown(before) && agrees(toValue(after), held, "any order") && !agrees(toValue(before), held, "any order")
        );
      });
  }

  /** The stored value, if this revision gave it, and took it from a secret. */
  secretIn(reading: Reading): Value | undefined {
    const inflow =
      reading.block &&
      this.matchWithStored(reading) === "same" &&
      inflowOf(reading.block, this.diff.resource.changes.schema);
    const flow = inflow ? inflow.into(this.path, true) : undefined;
    return flow === "marked" || flow === "named" ? this.#stored : undefined;
  }

  blindSpot({ value, state }: Reading): Gap | undefined {
    if (!value || state !== "known") return "untraced";
    const sources = sourcesOf(value, { everyBranch: true });
    if (sources.some(({ kind }) => kind === "untraced")) return "untraced";
    const { config } = this.block.module;
    const files = sources.flatMap((one) => [
      ...one.trail.map(({ file }) => file),
      ...("site" in one ? [one.site.scope.file] : []),
    ]);
    const isUnheld = (path: string): boolean => !config.isDownloaded(path) && this.checkout.pathOf(path) === undefined;
    return [this.block.declaration.file, ...files].some(({ path }) => isUnheld(path)) ? "unversioned" : undefined;
  }

  #gives(written: Value, shown: Value): boolean {
    return (
      isNormalised(written, shown) || (agrees(written, shown, this.#order) && !lacksKeys(written, shown, this.diff))
    );
  }
}

/** Its own block is noted apart, so that an edit to it concerns no other question. */
function blockAt(revision: Revision, address: Address, footprint: Footprint): BlockInstance | undefined {
  const use = revision.evaluation().code.moduleAt(address.module);
  const module = use?.module instanceof NotedModule ? use.module.plain : undefined;
  const declaration = module && findNoted(module, localName(address), footprint);
  if (!use || !declaration || isRepeated(declaration) !== (address.key !== undefined)) return undefined;
  const block = instanceOf(declaration, use, address.key);
  return isMade(block) ? block : undefined;
}

function isMade({ declaration, module, key }: BlockInstance): boolean {
  const hasKey = key === undefined || (evaluatorOf(module).repetitionOf(declaration)?.has(key) ?? true);
  return hasKey && (!module.call || isMade(module.call));
}

function plain(value: Evaluated): Value {
  return isAbsent(value) ? NULL : toValue(value);
}

/** A provider adds attributes to a block, but no key to a map. */
function lacksKeys(written: Value, shown: Value, { resource, path }: AttributeDiff): boolean {
  return resource.shapes.at(path) === "map" && !hasSameKeys(written, shown);
}

function hasSameKeys(one: Value, other: Value): boolean {
  return testPair(one, other, (a, b) => a.kind !== "object" || partsOf(a).length === partsOf(b).length);
}

/** As `8.0` is of `8.0.35`, and a name of its ARN. */
function isAbridged(written: Value, stored: Value): boolean {
  const [short = "", long = ""] = [written, stored].map((one) => (one.kind === "string" ? asString(one) : undefined));
  return (
    !isEmpty(written) &&
    short !== "" &&
    (long.startsWith(`${short}.`) || /[/:]$/.test(long.endsWith(short) ? long.slice(0, -short.length) : ""))
  );
}
