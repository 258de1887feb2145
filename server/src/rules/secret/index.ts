import type { Rule } from "../rule";
import { hardcoded } from "./hardcoded";
import { inLog } from "./in-log";
import { planFile } from "./plan-file";
import { providerCredential } from "./provider-credential";
import { stale } from "./stale";
import { unmasked } from "./unmasked";
import { writeOnly } from "./write-only";

export const secretRules: Rule[] = [hardcoded, unmasked, inLog, stale, providerCredential, writeOnly, planFile];
