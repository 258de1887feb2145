// What happens when an existing object switches from an argument to its `_wo` twin, which no schema says.
// Releases are from the providers' tags and changelogs. Effects are from real plans, and for Azure from its source.
import type { Path } from "../base/path";
import { once } from "../base/query";

export interface WriteOnlyFacts {
  /** The first release of the provider that is known to have the twin. */
  readonly since: string;
  /** The first in which the switch works and replaces nothing, where that is a later one. */
  readonly safeSince?: string;
  readonly obstacle?: Obstacle;
  /** Other arguments, with which the switch fails or does harm. */
  readonly conflicts?: readonly Path[];
  /** Attributes that get a new value in the switch. */
  readonly renews?: readonly string[];
}

/** `lingers`: the provider leaves the old value in the state of an object that exists. */
export type Obstacle = "replaces" | "other-type" | "shared-version" | "no-version" | "lingers";

/** Types without the provider's prefix, and their arguments by dotted names. Each type has each argument. */
type Row = readonly [types: string, arguments: string, facts: WriteOnlyFacts];

const within = (blocks: string, argument: string): string => blocks.replace(/\w+/g, (block) => `${block}.${argument}`);

const OAUTH_CONFIGS = "custom github google microsoft salesforce slack".replace(/\w+/g, "$&_oauth2_provider_config");
const DATABASES = "hana mongodb mssql mysql mysql_aurora mysql_legacy mysql_rds oracle postgresql redshift snowflake";

const aws = (): Row[] => [
  ["db_instance", "password", { since: "5.88.0" }],
  ["rds_cluster docdb_cluster redshift_cluster", "master_password", { since: "5.88.0" }],
  ["redshiftserverless_namespace", "admin_user_password", { since: "5.88.0" }],
  ["secretsmanager_secret_version", "secret_string", { since: "5.88.0", safeSince: "6.45.0" }],
  ["ssm_parameter", "value", { since: "5.88.0", renews: ["version"] }],
  ["fsx_windows_file_system", "self_managed_active_directory.password", { since: "6.46.0" }],
  ["bedrockagentcore_api_key_credential_provider", "api_key", { since: "6.46.0" }],
  [
    "bedrockagentcore_oauth2_credential_provider",
    [within(OAUTH_CONFIGS, "client_id"), within(OAUTH_CONFIGS, "client_secret")]
      .join(" ")
      .replace(/\S+/g, "oauth2_provider_config.$&"),
    { since: "6.46.0", obstacle: "shared-version" },
  ],
  ["elasticache_user", "passwords", { since: "6.46.0", obstacle: "other-type" }],
  ["kms_ciphertext", "plaintext", { since: "6.46.0", obstacle: "replaces" }],
  ["transfer_host_key", "host_key_body", { since: "6.46.0", obstacle: "no-version" }],
];

const azurerm = (): Row[] => [
  ["key_vault_secret", "value", { since: "4.23.0", renews: ["id", "resource_id", "version"] }],
  ["mssql_job_credential", "password", { since: "4.21.0" }],
  [
    "mssql_server",
    "administrator_login_password",
    { since: "4.21.0", conflicts: [["azuread_administrator", 0, "azuread_authentication_only"]] },
  ],
  ["mysql_flexible_server", "administrator_password", { since: "4.21.0" }],
  // Before that, an update didn't send the password.
  ["postgresql_flexible_server", "administrator_password", { since: "4.21.0", safeSince: "4.39.0" }],
  ["postgresql_server", "administrator_login_password", { since: "4.21.0" }],
];

const google = (): Row[] => [
  ["alloydb_cluster", "initial_user.password", { since: "7.20.0" }],
  // Before that, an update didn't send the password.
  ["alloydb_user", "password", { since: "7.13.0", safeSince: "7.26.0" }],
  ["bigquery_data_transfer_config", "sensitive_params.secret_access_key", { since: "6.23.0" }],
  ["compute_ssl_certificate compute_region_ssl_certificate", "private_key", { since: "7.20.0", obstacle: "replaces" }],
  ["compute_vpn_tunnel", "shared_secret", { since: "7.5.0", obstacle: "replaces" }],
  [
    "monitoring_notification_channel",
    "sensitive_labels.auth_token sensitive_labels.password sensitive_labels.service_key",
    { since: "7.19.0" },
  ],
  ["monitoring_uptime_check_config", "http_check.auth_info.password", { since: "6.30.0", obstacle: "replaces" }],
  ["secret_manager_secret_version", "secret_data", { since: "6.23.0", obstacle: "replaces" }],
  ["sql_database_instance", "root_password", { since: "7.13.0" }],
  ["sql_user", "password", { since: "6.23.0" }],
];

// Either revision argument makes the provider overlook changes to `data`.
const kubernetes = (): Row[] => [
  ["secret secret_v1", "data", { since: "2.36.0", obstacle: "lingers" }],
  ["secret secret_v1", "binary_data", { since: "2.36.0", conflicts: [["data"], ["immutable"]] }],
];

const postgresql = (): Row[] => [["role", "password", { since: "1.26.0" }]];

const vault = (): Row[] => [
  ["approle_auth_backend_login", "secret_id", { since: "5.7.0", obstacle: "replaces" }],
  ["aws_auth_backend_client aws_secret_backend", "secret_key", { since: "5.7.0" }],
  ["azure_auth_backend_config azure_secret_backend", "client_secret", { since: "5.7.0" }],
  ["consul_secret_backend nomad_secret_backend", "token client_key", { since: "5.7.0" }],
  ["database_secret_backend_connection database_secrets_mount", within(DATABASES, "password"), { since: "5.0.0" }],
  ["gcp_auth_backend", "credentials", { since: "5.7.0" }],
  ["gcp_secret_backend", "credentials", { since: "5.0.0" }],
  ["jwt_auth_backend", "oidc_client_secret", { since: "5.7.0" }],
  ["kubernetes_auth_backend_config", "token_reviewer_jwt", { since: "5.7.0" }],
  ["kubernetes_secret_backend", "service_account_jwt", { since: "5.7.0" }],
  ["kv_secret_v2", "data_json", { since: "5.0.0" }],
  // Before that, the old password stayed in the state.
  ["ldap_auth_backend", "bindpass", { since: "5.7.0", safeSince: "5.8.0" }],
  ["ldap_secret_backend", "bindpass", { since: "5.7.0" }],
  ["mongodbatlas_secret_backend", "private_key", { since: "5.7.0" }],
  ["okta_auth_backend", "api_token", { since: "5.8.0" }],
  ["rabbitmq_secret_backend", "password", { since: "5.7.0" }],
  ["terraform_cloud_secret_backend", "token", { since: "5.4.0" }],
];

/** By the type and the argument's names, joined with dots. */
export const writeOnlyFacts = once((): ReadonlyMap<string, WriteOnlyFacts> => {
  const providers = Object.entries({ aws, azurerm, google, kubernetes, postgresql, vault });
  return new Map(
    providers.flatMap(([provider, rows]) =>
      rows().flatMap(([types, names, facts]) =>
        types
          .split(" ")
          .flatMap((type) => names.split(" ").map((name) => [`${provider}_${type}.${name}`, facts] as const)),
      ),
    ),
  );
});
