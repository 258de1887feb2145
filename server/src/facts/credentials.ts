// What providers do with the credentials that their resources hold. Rules fall back on names for a type with no row.
import type { Words } from "../base/text";

/** A credential that an update replaces, though the plan shows it as unchanged. */
export interface Rotation {
  readonly type: string;
  readonly attributes: readonly string[];
  /** The argument that asks for it, by being true. */
  readonly trigger: string;
  /** What keeps it coming back. */
  readonly recurrence: Words;
}

export const ROTATIONS: readonly Rotation[] = [
  {
    type: "rancher2_bootstrap",
    attributes: ["token", "token_id"],
    trigger: "token_update",
    recurrence: "Each refresh reads that argument back as false, so every apply rotates the token again.",
  },
];

/** A credential that stops working after a time. */
export interface Expiry {
  readonly type: string;
  readonly attributes: readonly string[];
  /** The arguments that set its end. Unless `expiresAnyway`, one that is absent or zero means never. */
  readonly lifetimes: readonly string[];
  readonly expiresAnyway?: boolean;
}

export const EXPIRIES: readonly Expiry[] = [
  { type: "rancher2_bootstrap", attributes: ["token"], lifetimes: ["token_ttl"] },
  { type: "rancher2_token", attributes: ["token", "access_key", "secret_key"], lifetimes: ["ttl"] },
  { type: "databricks_obo_token", attributes: ["token_value"], lifetimes: ["lifetime_seconds"] },
  { type: "databricks_token", attributes: ["token_value"], lifetimes: ["lifetime_seconds"] },
  {
    type: "vault_token",
    attributes: ["client_token"],
    lifetimes: ["ttl", "explicit_max_ttl", "period"],
    expiresAnyway: true,
  },
  { type: "vault_approle_auth_backend_login", attributes: ["client_token"], lifetimes: [], expiresAnyway: true },
  {
    type: "azuread_application_password",
    attributes: ["value"],
    lifetimes: ["end_date", "end_date_relative"],
    expiresAnyway: true,
  },
  {
    type: "azuread_service_principal_password",
    attributes: ["value"],
    lifetimes: ["end_date", "end_date_relative"],
    expiresAnyway: true,
  },
  { type: "grafana_service_account_token", attributes: ["key"], lifetimes: ["seconds_to_live"] },
  { type: "grafana_cloud_stack_service_account_token", attributes: ["key"], lifetimes: ["seconds_to_live"] },
  { type: "tls_locally_signed_cert", attributes: ["cert_pem"], lifetimes: ["validity_period_hours"] },
  { type: "vault_pki_secret_backend_cert", attributes: ["certificate"], lifetimes: ["ttl"], expiresAnyway: true },
];

/** Resources whose schema marks a value that is a secret only when another argument says so. */
export const SECRET_ONLY_IF = new Map([["aws_ssm_parameter", { argument: "type", equals: "SecureString" }]]);

/** Arguments that hold free text in every main provider, and that no schema masks. */
export const FREE_TEXT_ARGUMENT =
  /^(?:tags|labels|annotations|user_data(?:_base64)?|metadata_startup_script|container_definitions|triggers(?:_replace)?|app_settings)$/;
