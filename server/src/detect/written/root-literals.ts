import { getOrCreate } from "../../base/collections";
import type { Config } from "../../modules/config";
import type { SecretSources } from "../known/known-secrets";
import { markedPlaces } from "../known/marks";
import { type LiteralSecret, literalSecretsOf } from "./literals";

const found = new WeakMap<Config, LiteralSecret[]>();

/** Several rules and the output mask need them. Each analysis has its own `Config`, which is searched once. */
export function literalSecretsIn({ code, schema, documents }: SecretSources): readonly LiteralSecret[] {
  return getOrCreate(found, code, () => literalSecretsOf(code, schema, markedPlaces(documents, code)));
}
