import { driftRules } from "./drift";
import type { Rule } from "./rule";

export const RULES: readonly Rule[] = [...driftRules];
