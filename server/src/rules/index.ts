import { driftRules } from "./drift";
import { lifecycleRules } from "./lifecycle";
import type { Rule } from "./rule";
import { secretRules } from "./secret";

export const RULES: readonly Rule[] = [...driftRules, ...lifecycleRules, ...secretRules];
