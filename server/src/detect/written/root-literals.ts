import { getOrCreate } from "../../base/collections";
import type { Config } from "../../modules/config";
import type { SecretSources } from "../known/secret-search";
import { markedPlaces } from "../known/marks";
import { type LiteralSecret, literalSecretsOf } from "./literals";

const searches = new WeakMap<Config, () => readonly LiteralSecret[]>();

/** Several rules and the output mask need them. A `Config` has one schema and one set of documents. */
export function literalSecretsIn({ code, schema, documents }: SecretSources): readonly LiteralSecret[] {
  return getOrCreate(searches, code, () => literalSecretsOf(code, schema, () => markedPlaces(documents, code)))();
}
