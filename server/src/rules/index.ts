import { driftRules } from "./drift";
import type { Rule } from "./rule";
import { secretRules } from "./secret";

export const RULES: readonly Rule[] = [...driftRules, ...secretRules];
