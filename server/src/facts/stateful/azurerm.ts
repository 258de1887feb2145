// Left out on purpose: resource groups, which the provider by default refuses to delete while they hold anything, and
// `log_analytics_workspace_table`, whose destroy only resets the retention.
import { BACKUP, CACHE, DISK, KEY, onlyIf, recoverable, type Row, unlessUploaded } from "./row";

export const azurerm = (): Row[] => [
  // Databases
  [
    "its databases",
    `mssql_server mssql_managed_instance sql_server sql_managed_instance postgresql_server postgresql_flexible_server
     mysql_server mysql_flexible_server mariadb_server cosmosdb_account cosmosdb_postgresql_cluster
     cosmosdb_cassandra_cluster cosmosdb_cassandra_datacenter mongo_cluster kusto_cluster synapse_workspace
     oracle_cloud_vm_cluster oracle_exadata_infrastructure oracle_exascale_database_storage_vault`,
  ],
  [
    "its records",
    `mssql_database mssql_managed_database sql_database sql_managed_database postgresql_database
     postgresql_flexible_server_database mysql_database mysql_flexible_database mariadb_database
     cosmosdb_sql_database cosmosdb_sql_container cosmosdb_mongo_database cosmosdb_mongo_collection cosmosdb_table
     cosmosdb_cassandra_keyspace cosmosdb_cassandra_table cosmosdb_gremlin_database cosmosdb_gremlin_graph
     kusto_database synapse_sql_pool oracle_autonomous_database oracle_autonomous_database_clone_from_backup
     oracle_autonomous_database_clone_from_database confidential_ledger digital_twins_instance
     healthcare_service healthcare_fhir_service healthcare_dicom_service healthcare_workspace`,
  ],
  ["its models", "analysis_services_server"],
  ["its catalog", "purview_account"],

  // Caches and indexes
  ["its keys", "redis_cache redis_enterprise_cluster redis_enterprise_database managed_redis"],
  [CACHE, "hpc_cache"],
  ["its indexes", "search_service elastic_cloud_elasticsearch video_indexer_account"],

  // Objects, disks and files
  ["its blobs, files, queues and tables", "storage_account"],
  [
    "its contents",
    `storage_container storage_share storage_table storage_queue storage_data_lake_gen2_filesystem
     storage_data_lake_gen2_path data_lake_store fluid_relay_server`,
  ],
  ["its content", "storage_blob", ...unlessUploaded("source", "source_content", "source_uri")],
  ["its content", "storage_share_file", ...unlessUploaded("source")],
  [
    DISK,
    `managed_disk netapp_volume elastic_san_volume stack_hci_virtual_hard_disk
     virtual_machine_implicit_data_disk_from_source`,
  ],
  ["its data disks", "virtual_machine", onlyIf("delete_data_disks_on_termination")],
  [
    "its volumes",
    `elastic_san elastic_san_volume_group netapp_pool netapp_volume_group_oracle netapp_volume_group_sap_hana
     vmware_private_cloud`,
  ],
  ["its files", "managed_lustre_file_system qumulo_file_system"],
  ["its notebooks, models and runs", "databricks_workspace machine_learning_workspace"],

  // Backups
  [
    "its recovery points",
    `recovery_services_vault data_protection_backup_vault netapp_backup_vault restore_point_collection
     virtual_machine_restore_point_collection backup_protected_vm backup_protected_file_share
     site_recovery_replicated_vm site_recovery_vmware_replicated_vm data_protection_backup_instance_blob_storage
     data_protection_backup_instance_data_lake_storage data_protection_backup_instance_disk
     data_protection_backup_instance_kubernetes_cluster data_protection_backup_instance_mysql_flexible_server
     data_protection_backup_instance_postgresql data_protection_backup_instance_postgresql_flexible_server`,
  ],
  [
    BACKUP,
    `snapshot netapp_snapshot virtual_machine_restore_point postgresql_flexible_server_backup
     oracle_autonomous_database_backup`,
  ],
  ["this image", "image shared_image_version"],

  // Queues and streams
  [
    "its messages",
    `eventhub eventhub_namespace servicebus_namespace servicebus_queue servicebus_topic servicebus_subscription
     eventgrid_namespace eventgrid_namespace_topic hdinsight_kafka_cluster`,
  ],
  ["its devices and their messages", "iothub iotcentral_application"],
  ["its device registrations", "notification_hub notification_hub_namespace"],

  // Logs and metrics
  ["its logs", "log_analytics_workspace log_analytics_workspace_table_custom_log application_insights"],
  ["its metrics", "monitor_workspace"],
  ["its dashboards", "dashboard_grafana"],

  // Registries
  ["its images", "container_registry"],

  // Keys and secrets
  ["its keys, secrets and certificates", "key_vault", recoverable("purge_protection_enabled", "true")],
  ["its keys", "key_vault_managed_hardware_security_module", recoverable("purge_protection_enabled", "true")],
  ["its keys", "dedicated_hardware_security_module"],
  [KEY, "key_vault_key key_vault_managed_hardware_security_module_key"],
  ["its versions", "key_vault_secret"],
  ["its versions and their private keys", "key_vault_certificate"],
  ["its settings", "app_configuration", recoverable("purge_protection_enabled", "true")],

  // Directories and accounts
  ["its users", "aadb2c_directory active_directory_domain_service"],
  ["all that is in it", "subscription"],
];
