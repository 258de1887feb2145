// Attributes that hold a secret though their names don't say so, for when no schema and no plan marks them.
import { EXPIRIES, ROTATIONS } from "./credentials";

/** The last word of a type whose payload is a secret: `github_actions_secret`, `vault_kv_secret_v2`. */
const HOLDS_SECRET = /_(?:secret|password|token|credentials?|(?:api|access|private)_?key)(?:_version)?(?:_v\d)?$/;
const PAYLOAD = ["value", "plaintext_value", "result", "content", "payload", "key", "data", "data_json", "string_data"];
const CERTIFICATE = /^cert/;
/** They decrypt, or read from a password manager. */
const DECRYPTED = new Map([
  ["sops_file", ["data", "raw"]],
  ["sops_external", ["data", "raw"]],
  ["doppler_secrets", ["map"]],
]);

/** `type` is as a schema names it. */
export function secretAttributesOf(type: string): string[] {
  const listed = [...ROTATIONS, ...EXPIRIES].flatMap((row) => (row.type === type ? row.attributes : []));
  const payload = HOLDS_SECRET.test(type) ? PAYLOAD : DECRYPTED.get(type.replace(/^(?:data|ephemeral)\./, ""));
  return [...listed.filter((name) => !CERTIFICATE.test(name)), ...(payload ?? [])];
}
