import type { Rule } from "../rule";
import { dataLoss } from "./data-loss";
import { indexShift } from "./index-shift";
import { ineffectiveIgnore } from "./ineffective-ignore";
import { renamed } from "./renamed";
import { replace } from "./replace";
import { secretForcesReplace } from "./secret-forces-replace";

export const lifecycleRules: Rule[] = [indexShift, renamed, secretForcesReplace, dataLoss, replace, ineffectiveIgnore];
