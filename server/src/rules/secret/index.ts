import type { Rule } from "../rule";
import { hardcoded } from "./hardcoded";
import { providerCredential } from "./provider-credential";
import { stale } from "./stale";

export const secretRules: Rule[] = [hardcoded, stale, providerCredential];
