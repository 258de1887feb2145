import type { Text } from "../base/text";
import type { Circumstances } from "../diff/stale/comparison";
import type { Config } from "../modules/config";

/**
 * What lies around a root module and its plan: the state, other environments, and other root modules. Each `Text` is
 * a clause that gives the evidence. Nothing is read until it is asked for.
 */
export interface Surroundings {
  readonly circumstances: Circumstances;
  planStanding(): PlanStanding;
  /** Undefined when no other root module can be running this file. */
  sharingOf(file: string): Sharing | undefined;
  /** Undefined when nothing suggests that this root module has another environment. */
  signOfEnvironments(): Sharing | undefined;
  /** Each environment of the other root modules that may run or read this file. */
  otherRootModules(file: string): Others;
  /** Those of this root module that may load this file. */
  otherEnvironments(file: string): Others;
  /** Those that the plan was given with `-var-file`. */
  variableFilesOfPlan(): readonly string[];
  /** Why a part of the code is out of sight, so that no edit is known to be whole. */
  unreadCode(): Text | undefined;
  /** Why the plan may have taken this variable from another file than this one. */
  doubtAbout(variable: string, file: string): Text | undefined;
}

export type PlanStanding =
  /** The state shows that the plan is its own, and is yet to be applied. */
  | { readonly kind: "pending" }
  /** The state is out of sight, or doesn't tell. */
  | { readonly kind: "unknown" }
  /** It was applied already, or is another environment's. */
  | { readonly kind: "void"; readonly why: Text };

export interface Sharing {
  readonly why: Text;
  /** The others were found. Otherwise there is only a sign of them. */
  readonly isSeen: boolean;
}

/** A root module with the variables and the workspace of one run. What the files don't tell of them is unknown. */
export interface Environment extends Sharing {
  readonly code: Config;
}

export interface Others {
  readonly listed: readonly Environment[];
  /** Why there may be more, in which no edit can be tried. */
  readonly unlisted?: Sharing;
}
