import { blockAddress, parseAddress } from "../base/address";
import { getOrCreate, groupBy, isDefined, once } from "../base/collections";
import type { Config } from "../config/config";
import { addressOf, nameOf } from "../config/instances";
import type { BlockInstance } from "../config/term";
import type { Schema } from "../knowledge/schema";
import type { Plan } from "../plan/model";
import { ChangedResource } from "./changed-resource";

/** A plan's changes beside the code, with the look-ups that rules need. */
export class PlannedChanges {
  readonly all: readonly ChangedResource[];
  /** What a refresh-only plan found changed outside Terraform. */
  readonly refreshed: readonly ChangedResource[];
  readonly #byAddress = once(() => groupBy(this.all, ({ address }) => address));
  readonly #byBlockAddress = once(() => groupBy(this.all, ({ change }) => blockAddress(change.address)));
  readonly #byDeclaration = once(() => groupBy(this.all, ({ block }) => block?.declaration));
  readonly #unchanged = once(() =>
    groupBy((this.plan.unchanged ?? []).map(parseAddress).filter(isDefined), blockAddress),
  );
  readonly #answers = new Map<object, Map<string, boolean>>();
  readonly #counts = new Map<object, number>();

  constructor(
    readonly plan: Plan,
    readonly code: Config,
    schema: Schema,
    /** Whether the file was edited after the plan was made. */
    readonly isEditedSince: (file: string) => boolean,
  ) {
    this.all = plan.changes.map((change) => new ChangedResource(change, this, schema));
    this.refreshed = (plan.refreshed ?? []).map((change) => new ChangedResource(change, this, schema));
  }

  /** The change to the current object at an address, not to a deposed one. */
  at(address: string): ChangedResource | undefined {
    return this.#byAddress()
      .get(address)
      ?.find(({ change }) => change.deposed === undefined);
  }

  /** The changes to a block's instances. Where `block` or its module has a key, only those with that key. */
  of(block: BlockInstance): ChangedResource[] {
    const address = addressOf(block);
    if (!address) return [];
    const keysOf = ({ module, key }: typeof address): unknown[] => [...module.map((step) => step.key), key];
    const wanted = keysOf(address);
    return (this.#byBlockAddress().get(blockAddress(address)) ?? []).filter(({ change }) =>
      keysOf(change.address).every((key, index) => wanted[index] === undefined || wanted[index] === key),
    );
  }

  /** Every change that an edit to this resource's block would touch, through any call of its module. */
  sharingCodeWith(resource: ChangedResource): readonly ChangedResource[] {
    return (resource.block && this.#byDeclaration().get(resource.block.declaration)) ?? [resource];
  }

  /** Each of a block's instances asks the same about all the others, which would take quadratic time. */
  remember(code: object, question: string, answer: () => boolean): boolean {
    return getOrCreate(
      getOrCreate(this.#answers, code, () => new Map<string, boolean>()),
      question,
      answer,
    );
  }

  /** How many instances the block has, changed or not. Text doesn't list the unchanged ones, so there the code counts. */
  instanceCount(resource: ChangedResource): number {
    return getOrCreate(this.#counts, resource.block?.declaration ?? resource, () => this.#count(resource));
  }

  #count(resource: ChangedResource): number {
    const changed = this.sharingCodeWith(resource).filter(({ change }) => change.action !== "delete").length;
    const calls = resource.block ? this.code.callsOf(resource.block.declaration) : [];
    if (!this.plan.unchanged) return Math.max(calls.flatMap((call) => this.code.expand(call)).length, changed);
    return calls.reduce((sum, call) => sum + (this.#unchanged().get(nameOf(call))?.length ?? 0), changed);
  }
}
