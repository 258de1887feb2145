// What every search for a difference between a plan and the code shares.
import { posix } from "node:path";
import { modulePrefix } from "../../base/address";
import { once, onceOn, oncePer } from "../../base/query";
import type { Text } from "../../base/text";
import { editableFilesOf } from "../../eval/terragrunt/files";
import type { Config } from "../../modules/config";
import type { ModuleInstance } from "../../modules/instances";
import { argumentOf, type Module } from "../../modules/module";
import type { Plan } from "../../plan/model";
import type { PlannedChanges } from "../planned-changes";
import { Adoptions } from "./adoptions";
import { Isolation } from "./isolation";

export interface Staleness {
  /** A clause, such as "the code declares `x`, which the plan doesn't know". It has not passed the output mask yet. */
  readonly why: Text;
  /** Every difference is one that a fix makes, so the plan still says what the rest of the code does. */
  readonly isOnlyFixed: boolean;
  /** A fresh plan could look like this too. That is no ground to pass the plan, nor to leave it unjudged. */
  readonly isUnproved?: boolean;
}

/** A search gives nothing where it has found no difference, so that its caller can give up. */
export type Differences = Iterable<Staleness | undefined>;

export interface Circumstances {
  /** By how many milliseconds a file's last edit follows the plan. */
  readonly editedAfterPlan?: (file: string) => number;
  readonly isTerragrunt?: boolean;
}

/** A copy writes the plan and the code in any order, within moments. */
export const SAME_MOMENT_MS = 2000;
/** No pipeline takes this long from its plan to its checkout. */
export const LONG_AFTER_MS = 24 * 60 * 60_000;

/** `lags` are those of a root's files behind a plan. A checkout renews them all, so that shows no edit by itself. */
export function showsEdit(lag: number, lags: () => readonly number[]): boolean {
  return lag > LONG_AFTER_MS || (lag > SAME_MOMENT_MS && lags().some((other) => other <= 0));
}

export class Comparison {
  readonly plan: Plan;
  readonly code: Config;
  readonly adoptions: Adoptions;
  readonly isolation: Isolation;
  /** Terragrunt adds files of its own, so the plan may have blocks that the code lacks. */
  readonly mayLackBlocks: boolean;
  readonly #lags = once(() => this.#files().map(({ path }) => this.lag(path)));
  /** The code's files are read as its modules are. */
  readonly #files = once(() => {
    this.code.modules();
    return editableFilesOf(this.code);
  });

  /** The modules whose code is known in full, without keys. */
  readonly modules = once(() => this.code.modules().filter((module) => this.isKnown(module)));

  constructor(
    readonly changes: PlannedChanges,
    private readonly circumstances: Circumstances,
  ) {
    const { plan, code } = changes;
    [this.plan, this.code, this.adoptions] = [plan, code, new Adoptions(changes)];
    this.isolation = new Isolation(code, plan.variables);
    const isUnit = (folder: string): boolean => code.files.list(folder).includes("terragrunt.hcl");
    this.mayLackBlocks = circumstances.isTerragrunt ?? [code.folder, posix.dirname(plan.file)].some(isUnit);
  }

  lag(file: string): number {
    return this.circumstances.editedAfterPlan?.(file) ?? 0;
  }

  isEdited(file: string): boolean {
    return showsEdit(this.lag(file), this.#lags);
  }

  isAnyEdited(): boolean {
    return this.#files().some(({ path }) => this.isEdited(path));
  }

  /** True after a fresh checkout too. */
  isCodeNewer(): boolean {
    if (this.circumstances.editedAfterPlan) return this.#lags().some((lag) => lag > SAME_MOMENT_MS);
    return this.#files().some(({ path }) => this.changes.isEditedSince(path));
  }

  /** A downloaded module may be another version than the plan's. */
  isKnown({ module, isOwned, config }: ModuleInstance): boolean {
    return isOwned && isReadWhole(config)(module);
  }

  /** Whether a block here has gone from `count` to `for_each`, which rewrites its uses too. */
  readonly isRekeyed = oncePer(({ module, path }: ModuleInstance): boolean => {
    const recorded = this.plan.configuration?.get(modulePrefix(path.map(({ name }) => ({ name }))));
    return module.declarations.some(
      ({ name, sections }) => argumentOf(sections, "for_each") && recorded?.get(name)?.().has("count"),
    );
  });
}

/** Terraform reads no `.tofu` file, and a plan doesn't say which of the two tools made it. */
const isReadWhole = onceOn(({ files }: Config) =>
  oncePer(({ folder, files: read }: Module): boolean => {
    const names = new Set(files.list(folder));
    const hasTwin = (path: string): boolean =>
      /\.tofu(\.json)?$/.test(path) && names.has(posix.basename(path).replace(/\.tofu(\.json)?$/, ".tf$1"));
    return read.length > 0 && read.every(({ path, errors }) => errors.length === 0 && !hasTwin(path));
  }),
);
