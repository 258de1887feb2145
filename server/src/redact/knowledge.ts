import type { Chunks } from "../base/decode";
import type { KnownSecrets } from "../detect/known/known-secrets";
import type { Schema } from "../facts/schema";
import type { Config } from "../modules/config";

/** What is known from outside the file that is redacted. */
export interface Knowledge {
  readonly roots: readonly KnownRoot[];
  /** Those that the roots have been given, each with the bundled one. */
  readonly schemas: readonly Schema[];
  /** Plans and states of the roots that are cut off or damaged, so that the analysis got nothing from them. */
  readonly remnants: readonly (() => Chunks)[];
}

export interface KnownRoot {
  readonly code: Config;
  readonly secrets: KnownSecrets;
}

export const NO_KNOWLEDGE: Knowledge = { roots: [], schemas: [], remnants: [] };
