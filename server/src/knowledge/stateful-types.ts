// The resource types that hold data, and the arguments that decide what a destroy does to it.
import { once } from "../base/collections";

export interface StatefulType {
  /** Completes "… will be lost". */
  readonly holds: string;
  readonly protections: readonly Protection[];
}

export interface Protection {
  /** Whether the destroy leaves the object alone, fails, fails unless the object is empty, or saves a copy first. */
  readonly effect: "keeps" | "refuses" | "refuses-unless-empty" | "snapshots";
  readonly attribute: string;
  /** The value that turns it on. Without one, any value does. */
  readonly value?: string;
}

const keeps = (attribute: string, value = "true"): Protection => ({ effect: "keeps", attribute, value });
const refuses = (attribute: string): Protection => ({ effect: "refuses", attribute, value: "true" });
const unlessForced = (attribute: string): Protection => ({ effect: "refuses-unless-empty", attribute, value: "false" });
const snapshots = (attribute: string, value?: string): Protection => ({ effect: "snapshots", attribute, value });

/** What the types hold, their names without the provider's prefix, and what protects them. */
type Row = readonly [holds: string, types: string, ...protections: Protection[]];

const aws = (): Row[] => [
  [
    "its databases",
    "db_instance rds_cluster docdb_cluster neptune_cluster",
    refuses("deletion_protection"),
    snapshots("skip_final_snapshot", "false"),
  ],
  ["its databases", "redshift_cluster lightsail_database", snapshots("skip_final_snapshot", "false")],
  ["its databases", "redshiftserverless_namespace docdbelastic_cluster timestreaminfluxdb_db_instance"],
  ["its items", "dynamodb_table", refuses("deletion_protection_enabled")],
  ["its records", "timestreamwrite_table keyspaces_table keyspaces_keyspace s3tables_table"],
  ["its journal", "qldb_ledger", refuses("deletion_protection")],
  ["its objects", "s3_bucket s3_directory_bucket", unlessForced("force_destroy")],
  ["its archives", "glacier_vault"],
  ["its recovery points", "backup_vault", unlessForced("force_destroy")],
  ["the data on it", "ebs_volume", snapshots("final_snapshot", "true")],
  ["the data on it", "lightsail_disk"],
  ["this backup", "ebs_snapshot db_snapshot db_cluster_snapshot"],
  ["its files", "efs_file_system"],
  [
    "its files",
    "fsx_windows_file_system fsx_lustre_file_system fsx_openzfs_file_system fsx_ontap_volume",
    snapshots("skip_final_backup", "false"),
  ],
  ["its files", "fsx_ontap_file_system fsx_openzfs_volume"],
  ["its keys", "elasticache_cluster elasticache_replication_group", snapshots("final_snapshot_identifier")],
  ["its keys", "memorydb_cluster", snapshots("final_snapshot_name")],
  ["its indexes", "opensearch_domain elasticsearch_domain opensearchserverless_collection"],
  ["its messages", "sqs_queue kinesis_stream msk_cluster msk_serverless_cluster mq_broker"],
  ["its log events", "cloudwatch_log_group", keeps("skip_destroy"), refuses("deletion_protection_enabled")],
  ["its images", "ecr_repository", unlessForced("force_delete")],
  ["its contents", "codecommit_repository codeartifact_repository"],
  ["its users", "cognito_user_pool", { effect: "refuses", attribute: "deletion_protection", value: "ACTIVE" }],
  ["its users", "directory_service_directory"],
  ["the means to read all that it encrypted", "kms_key kms_external_key"],
  ["its versions", "secretsmanager_secret"],
];

const azure = (): Row[] => [
  ["its blobs, files, queues and tables", "storage_account"],
  ["its contents", "storage_container storage_share storage_table storage_queue storage_data_lake_gen2_filesystem"],
  ["the data on it", "managed_disk netapp_volume"],
  ["this backup", "snapshot"],
  [
    "its databases",
    `mssql_server mssql_managed_instance sql_server postgresql_server postgresql_flexible_server mysql_server
     mysql_flexible_server mariadb_server cosmosdb_account cosmosdb_postgresql_cluster kusto_cluster`,
  ],
  [
    "its records",
    `mssql_database mssql_managed_database sql_database postgresql_database postgresql_flexible_server_database
     mysql_database mysql_flexible_database mariadb_database cosmosdb_sql_database cosmosdb_sql_container
     cosmosdb_mongo_database cosmosdb_mongo_collection cosmosdb_table kusto_database synapse_sql_pool`,
  ],
  ["its keys", "redis_cache redis_enterprise_cluster"],
  ["its indexes", "search_service"],
  ["its messages", "eventhub eventhub_namespace servicebus_namespace servicebus_queue"],
  ["its logs", "log_analytics_workspace"],
  ["its images", "container_registry"],
  ["its keys, secrets and certificates", "key_vault"],
  ["the means to read all that it encrypted", "key_vault_key"],
  ["its recovery points", "recovery_services_vault data_protection_backup_vault"],
];

const google = (): Row[] => [
  ["its databases", "sql_database_instance", refuses("deletion_protection")],
  ["its databases", "alloydb_cluster spanner_instance"],
  ["its records", "sql_database firestore_database", keeps("deletion_policy", "ABANDON")],
  ["its records", "spanner_database bigquery_table bigtable_instance", refuses("deletion_protection")],
  ["its records", "bigtable_table", { effect: "refuses", attribute: "deletion_protection", value: "PROTECTED" }],
  ["its tables", "bigquery_dataset", unlessForced("delete_contents_on_destroy")],
  ["its objects", "storage_bucket", unlessForced("force_destroy")],
  ["the data on it", "compute_disk compute_region_disk", snapshots("create_snapshot_before_destroy", "true")],
  ["this backup", "compute_snapshot"],
  ["its files", "filestore_instance", refuses("deletion_protection_enabled")],
  ["its keys", "redis_instance redis_cluster"],
  ["its undelivered messages", "pubsub_subscription"],
  ["its packages and images", "artifact_registry_repository"],
  ["the means to read all that it encrypted", "kms_crypto_key"],
  ["its versions", "secret_manager_secret", refuses("deletion_protection")],
  ["all that is in it", "project", keeps("deletion_policy", "ABANDON"), keeps("skip_delete")],
];

const kubernetes = (): Row[] => [
  ["the data on it", "persistent_volume persistent_volume_v1"],
  ["its volume (unless that is retained)", "persistent_volume_claim persistent_volume_claim_v1"],
  ["all that is in it (volume claims too)", "namespace namespace_v1"],
];

const table = once(() => {
  const providers = Object.entries({ aws, azurerm: azure, google, kubernetes });
  return new Map<string, StatefulType>(
    providers.flatMap(([provider, rows]) =>
      rows().flatMap(([holds, types, ...protections]) =>
        types.split(/\s+/).map((type) => [`${provider}_${type}`, { holds, protections }] as const),
      ),
    ),
  );
});

export function statefulType(type: string): StatefulType | undefined {
  return table().get(type);
}
