// Left out on purpose: a cluster's instances and global clusters (the regional cluster has the data), certificates
// that ACM issues again, and `secretsmanager_secret_version`, whose destroy only takes its staging labels off.
import {
  ANY_VALUE,
  BACKUP,
  CA_KEY,
  CACHE,
  DISK,
  KEY,
  type Row,
  keeps,
  onlyIf,
  recoverable,
  refuses,
  snapshots,
  unless,
  unlessForced,
  unlessUploaded,
} from "./row";

export const aws = (): Row[] => [
  // Databases
  [
    "its databases",
    "db_instance rds_cluster docdb_cluster neptune_cluster",
    refuses("deletion_protection"),
    snapshots("skip_final_snapshot", "false"),
  ],
  ["its databases", "redshift_cluster lightsail_database", snapshots("skip_final_snapshot", "false")],
  [
    "its databases",
    `redshiftserverless_namespace docdbelastic_cluster timestreaminfluxdb_db_instance timestreaminfluxdb_db_cluster
     odb_cloud_vm_cluster odb_cloud_autonomous_vm_cluster odb_cloud_exadata_infrastructure finspace_kx_environment`,
  ],
  // `force_destroy` turns this protection off on the way, so neither says alone what the apply will do.
  ["its databases", "dsql_cluster"],
  ["its graph", "neptunegraph_graph", refuses("deletion_protection")],
  ["its items", "dynamodb_table", refuses("deletion_protection_enabled")],
  ["its copy of the items", "dynamodb_table_replica", refuses("deletion_protection_enabled")],
  ["its replicas", "dynamodb_global_table"],
  [
    "its records",
    `timestreamwrite_database timestreamwrite_table keyspaces_table keyspaces_keyspace s3tables_table simpledb_domain
     finspace_kx_database sagemaker_feature_group customerprofiles_domain bedrockagentcore_memory`,
  ],
  ["its journal", "qldb_ledger", refuses("deletion_protection")],
  ["its tables", "s3tables_table_bucket athena_database", unlessForced("force_destroy")],
  ["its table definitions and partitions", "glue_catalog_database"],
  ["its schema versions", "glue_registry"],

  // Caches and indexes
  ["its keys", "elasticache_cluster elasticache_replication_group", snapshots("final_snapshot_identifier", ANY_VALUE)],
  ["its keys", "memorydb_cluster", snapshots("final_snapshot_name", ANY_VALUE)],
  ["its keys", "elasticache_serverless_cache memorydb_multi_region_cluster cloudfront_key_value_store"],
  [CACHE, "dax_cluster fsx_file_cache"],
  [
    "its indexes",
    `opensearch_domain elasticsearch_domain opensearchserverless_collection cloudsearch_domain kendra_index
     qbusiness_application`,
  ],
  ["its vectors", "s3vectors_vector_bucket", unlessForced("force_destroy")],
  ["its vectors", "s3vectors_index rekognition_collection"],
  ["its positions and geofences", "location_tracker location_geofence_collection"],

  // Objects, disks and files
  ["its objects", "s3_bucket s3_directory_bucket", unlessForced("force_destroy")],
  ["its objects", "lightsail_bucket", unlessForced("force_delete")],
  ["its objects", "s3control_bucket media_store_container"],
  [
    "its content",
    "s3_object s3_bucket_object",
    ...unlessUploaded("source", "content", "content_base64"),
    unless("key", /\/$/),
  ],
  ["its archives", "glacier_vault"],
  [DISK, "ebs_volume", snapshots("final_snapshot")],
  [
    DISK,
    `ebs_volume_copy lightsail_disk finspace_kx_volume storagegateway_cached_iscsi_volume
     storagegateway_stored_iscsi_volume`,
  ],
  [
    "its files",
    "fsx_windows_file_system fsx_lustre_file_system fsx_openzfs_file_system fsx_ontap_volume",
    snapshots("skip_final_backup", "false"),
  ],
  [
    "its files",
    `efs_file_system fsx_ontap_file_system fsx_ontap_storage_virtual_machine fsx_openzfs_volume s3files_file_system
     workspaces_workspace sagemaker_notebook_instance sagemaker_space`,
  ],
  ["the files that it linked", "fsx_data_repository_association", onlyIf("delete_data_in_filesystem")],
  ["its revisions", "dataexchange_data_set"],
  ["its assets", "dataexchange_revision dataexchange_revision_assets"],

  // Backups
  ["its recovery points", "backup_vault", unlessForced("force_destroy")],
  ["its recovery points", "backup_logically_air_gapped_vault"],
  [
    BACKUP,
    `ebs_snapshot ebs_snapshot_copy ebs_snapshot_import db_snapshot db_snapshot_copy db_cluster_snapshot
     rds_cluster_snapshot_copy docdb_cluster_snapshot neptune_cluster_snapshot redshift_cluster_snapshot
     redshiftserverless_snapshot memorydb_snapshot fsx_backup fsx_openzfs_snapshot
     kinesisanalyticsv2_application_snapshot`,
  ],
  ["this image and its snapshots", "ami_from_instance ami_copy"],

  // Queues and streams
  ["its messages", "sqs_queue kinesis_stream msk_cluster msk_serverless_cluster msk_topic mq_broker"],
  ["the records that it hasn't delivered", "kinesis_firehose_delivery_stream"],
  ["its archived messages", "sns_topic", onlyIf("archive_policy", /MessageRetentionPeriod/)],
  ["its recordings", "kinesis_video_stream"],
  ["its events", "cloudwatch_event_archive"],

  // Logs and metrics
  ["its log events", "cloudwatch_log_group", keeps("skip_destroy"), refuses("deletion_protection_enabled")],
  ["its events", "cloudtrail_event_data_store", refuses("termination_protection_enabled")],
  ["its metrics", "prometheus_workspace"],
  ["its dashboards", "grafana_workspace"],
  ["its reports", "codebuild_report_group", onlyIf("delete_reports")],

  // Registries
  ["its images", "ecr_repository", unlessForced("force_delete")],
  ["its images", "ecrpublic_repository", unlessForced("force_destroy")],
  [
    "its contents",
    `codecommit_repository codeartifact_repository codeartifact_domain codecatalyst_source_repository
     codecatalyst_project sagemaker_model_package_group`,
  ],

  // Keys and secrets
  [
    KEY,
    "kms_key kms_external_key kms_replica_key kms_replica_external_key paymentcryptography_key",
    recoverable("deletion_window_in_days"),
  ],
  ["its keys", "cloudhsm_v2_cluster"],
  [CA_KEY, "acmpca_certificate_authority", recoverable("permanent_deletion_time_in_days")],
  ["its versions", "secretsmanager_secret", recoverable("recovery_window_in_days")],
  ["its secret and that secret's history", "ssm_parameter", unless("type", /^String(?:List)?$/)],

  // Directories and accounts
  ["its users", "cognito_user_pool", refuses("deletion_protection", "ACTIVE")],
  ["its users", "directory_service_directory"],
  ["its identities", "cognito_identity_pool"],
  ["its contacts", "sesv2_contact_list"],
  ["its mail", "workmail_organization workmail_user"],
  ["the records that others put in it", "route53_zone", onlyIf("force_destroy")],
  ["all that is in it", "organizations_account", onlyIf("close_on_deletion")],
];
