// Left out on purpose: key rings and App Engine applications, which the provider never deletes.
import {
  BACKUP,
  CA_KEY,
  CACHE,
  DISK,
  GIVEN,
  KEY,
  type Protection,
  type Row,
  content,
  keeps,
  onlyIf,
  recoverable,
  refuses,
  snapshots,
  unless,
  unlessForced,
  unlessUploaded,
} from "./row";

/** These two values mean the same on every type that has the argument. `FORCE` and `DEFAULT` delete. */
export const DELETION_POLICY: readonly Protection[] = [
  keeps("deletion_policy", "ABANDON"),
  refuses("deletion_policy", "PREVENT"),
];

export const google = (): Row[] => [
  // Databases
  [
    "its databases",
    `sql_database_instance alloydb_cluster oracle_database_cloud_vm_cluster oracle_database_db_system
     oracle_database_exadb_vm_cluster oracle_database_cloud_exadata_infrastructure
     oracle_database_exascale_db_storage_vault`,
    refuses("deletion_protection"),
  ],
  ["its databases", "spanner_instance"],
  [
    "its records",
    "firestore_database",
    { ...keeps("deletion_policy", "ABANDON"), isDefault: true },
    refuses("delete_protection_state", "DELETE_PROTECTION_ENABLED"),
  ],
  ["its records", "spanner_database", refuses("deletion_protection"), refuses("enable_drop_protection")],
  ["its records", "bigtable_instance oracle_database_autonomous_database", refuses("deletion_protection")],
  [
    "its records",
    "bigquery_table",
    refuses("deletion_protection"),
    ...(["view", "materialized_view", "external_data_configuration"] as const).map((name) => unless(name, GIVEN)),
  ],
  ["its records", "bigtable_table", refuses("deletion_protection", "PROTECTED")],
  [
    "its records",
    `sql_database firebase_database_instance chronicle_data_table biglake_iceberg_table healthcare_dataset
     healthcare_fhir_store healthcare_dicom_store healthcare_hl7_v2_store healthcare_consent_store
     discovery_engine_data_store document_ai_warehouse_location vertex_ai_dataset vertex_ai_tensorboard
     vertex_ai_metadata_store vertex_ai_featurestore_entitytype vertex_ai_featurestore_entitytype_feature`,
  ],
  ["its features", "vertex_ai_featurestore vertex_ai_feature_online_store", unlessForced("force_destroy")],
  ["its tables", "bigquery_dataset", unlessForced("delete_contents_on_destroy")],
  ["its table definitions", "dataproc_metastore_service", refuses("deletion_protection")],
  ["its table definitions", "biglake_catalog biglake_database biglake_iceberg_catalog"],
  ["its dashboards", "looker_instance"],
  ["its pipelines and their history", "composer_environment data_fusion_instance"],

  // Caches and indexes
  ["its keys", "redis_instance", refuses("deletion_protection")],
  ["its keys", "redis_cluster memorystore_instance", refuses("deletion_protection_enabled")],
  [CACHE, "memcache_instance", refuses("deletion_protection")],
  ["its vectors", "vertex_ai_index vector_search_collection"],

  // Objects, disks and files
  ["its objects", "storage_bucket storage_folder", unlessForced("force_destroy")],
  ["its content", "storage_bucket_object", ...unlessUploaded("source", "content")],
  [DISK, "compute_disk compute_region_disk", snapshots("create_snapshot_before_destroy")],
  [DISK, "netapp_volume"],
  ["its disks", "compute_storage_pool", refuses("deletion_protection")],
  ["its volumes", "netapp_storage_pool vmwareengine_private_cloud"],
  ["its files", "filestore_instance", refuses("deletion_protection_enabled")],
  ["its files", "lustre_instance parallelstore_instance workbench_instance notebooks_instance notebooks_runtime"],

  // Backups
  ["its backups", "backup_dr_backup_vault", unlessForced("force_delete")],
  ["its backups", "netapp_backup_vault gke_backup_backup_plan"],
  [
    BACKUP,
    `compute_snapshot compute_instant_snapshot compute_region_instant_snapshot compute_machine_image alloydb_backup
     filestore_backup filestore_snapshot netapp_backup netapp_volume_snapshot`,
  ],
  ["this image", "compute_image"],

  // Queues and streams
  ["its undelivered messages", "pubsub_subscription pubsub_lite_subscription"],
  ["the messages that it retains", "pubsub_topic", unless("message_retention_duration", "")],
  ["its messages", "pubsub_lite_topic managed_kafka_cluster managed_kafka_topic"],
  ["its tasks", "cloud_tasks_queue"],

  // Logs
  [
    "its logs",
    `logging_project_bucket_config logging_folder_bucket_config logging_organization_bucket_config
     logging_billing_account_bucket_config`,
    keeps("bucket_id", /^_(?:Default|Required)$/),
  ],

  // Registries
  ["its packages and images", "artifact_registry_repository"],
  ["its contents", "sourcerepo_repository secure_source_manager_instance secure_source_manager_repository"],

  // Keys and secrets
  [KEY, "kms_crypto_key", recoverable("destroy_scheduled_duration")],
  [KEY, "kms_crypto_key_version"],
  [
    CA_KEY,
    "privateca_certificate_authority",
    refuses("deletion_protection"),
    recoverable("skip_grace_period", "false"),
  ],
  ["its versions", "secret_manager_secret secret_manager_regional_secret", refuses("deletion_protection")],
  ["its versions", "parameter_manager_parameter parameter_manager_regional_parameter"],
  [
    "its value",
    "secret_manager_secret_version secret_manager_regional_secret_version",
    keeps("deletion_policy", /^(?:ABANDON|DISABLE)$/),
    content("secret_data"),
    content("secret_data_wo_version"),
  ],
  ["its entries", "apigee_environment_keyvaluemaps"],

  // Directories and accounts
  ["its users", "active_directory_domain", refuses("deletion_protection")],
  ["its users", "identity_platform_tenant"],
  ["the records that others put in it", "dns_managed_zone", onlyIf("force_destroy")],
  ["all that is in it", "project", keeps("skip_delete")],
  ["all that is in it", "apigee_organization"],
];
