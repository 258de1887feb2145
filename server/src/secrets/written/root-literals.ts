import type { Steps } from "../../base/steps";
import type { Config } from "../../modules/config";
import type { SecretSources } from "../known/known-secrets";
import { markedPlaces } from "../known/marks";
import { type LiteralSecret, literalSecretsOf } from "./literals";

const found = new WeakMap<Config, LiteralSecret[]>();

/** Several rules and the gate need them. Each analysis has its own `Config`, which is searched once. */
export function* literalSecretsIn({ code, schema, documents }: SecretSources): Steps<readonly LiteralSecret[]> {
  const secrets = found.get(code) ?? (yield* literalSecretsOf(code, schema, markedPlaces(documents, code)));
  found.set(code, secrets);
  return secrets;
}
