import { DISK, KEY, refuses, type Row, unlessForced } from "./row";

export const kubernetes = (): Row[] => [
  [DISK, "persistent_volume persistent_volume_v1"],
  ["its volume (unless that is retained)", "persistent_volume_claim persistent_volume_claim_v1"],
  ["all that is in it (volume claims too)", "namespace namespace_v1"],
];

export const postgresql = (): Row[] => [
  ["its records", "database"],
  ["its tables", "schema", unlessForced("drop_cascade")],
];

export const vault = (): Row[] => [
  ["the secrets in it", "mount namespace"],
  ["its secret", "generic_secret kv_secret kv_secret_v2"],
  [KEY, "transit_secret_backend_key keymgmt_key", refuses("deletion_allowed", "false")],
  ["its private key", "pki_secret_backend_key pki_secret_backend_root_cert"],
];
