// Publicly reported provider bugs and API quirks.
import type { RuleId } from "../base/rule-id";
import type { Words } from "../base/text";

export interface KnownBug {
  /** The rule that the report is evidence for. */
  readonly rule: RuleId;
  /** As the lock file names it, without host and namespace. */
  readonly provider: string;
  readonly type: string;
  /** Names without indexes. It covers all that lies inside. */
  readonly path: string;
  /** Completes "This is a known problem: …". */
  readonly summary: Words;
  readonly link: Words;
  /** The first affected version, where it is known. */
  readonly since?: string;
  readonly fixedIn?: string;
}

export const BUG_REPORTS: readonly KnownBug[] = [
  {
    rule: "drift/reordered",
    provider: "cloudflare",
    type: "cloudflare_api_token",
    path: "policies",
    summary: "the API lists a token's policies and permission groups in an order of its own",
    link: "https://github.com/cloudflare/terraform-provider-cloudflare/issues/5548",
    since: "5.0.0",
  },
  {
    rule: "drift/reordered",
    provider: "aws",
    type: "aws_iam_role",
    path: "assume_role_policy",
    summary: "IAM returns a trust policy's principals in an order of its own",
    link: "https://github.com/hashicorp/terraform-provider-aws/issues/30870",
  },
  {
    rule: "drift/reordered",
    provider: "datadog",
    type: "datadog_dashboard_json",
    path: "dashboard",
    summary: "the API returns a dashboard's notify list in an order of its own",
    link: "https://github.com/DataDog/terraform-provider-datadog/pull/1295",
    fixedIn: "3.7.0",
  },
  {
    rule: "drift/equivalent",
    provider: "aws",
    type: "aws_security_group_rule",
    path: "source_security_group_id",
    summary: "a group id is read back without its account prefix",
    link: "https://github.com/hashicorp/terraform/issues/6135",
  },
  {
    rule: "drift/equivalent",
    provider: "cloudflare",
    type: "cloudflare_dns_record",
    path: "content",
    summary: "the API drops a CNAME's trailing dot",
    link: "https://github.com/cloudflare/terraform-provider-cloudflare/issues/7286",
    since: "5.0.0",
  },
  {
    rule: "drift/equivalent",
    provider: "github",
    type: "github_membership",
    path: "username",
    summary: "GitHub answers with the account's own capitalisation",
    link: "https://github.com/integrations/terraform-provider-github/issues/196",
  },
  {
    rule: "drift/equivalent",
    provider: "datadog",
    type: "datadog_monitor_json",
    path: "monitor",
    summary: "the API trims white space around the message",
    link: "https://github.com/DataDog/terraform-provider-datadog/issues/1289",
    fixedIn: "3.7.0",
  },
  {
    rule: "drift/not-read-back",
    provider: "ciscoise",
    type: "ciscoise_network_access_authorization_rules",
    path: "parameters.rule.condition.children",
    summary: "the provider drops the attributes of a condition's children when it reads a rule",
    link: "https://github.com/CiscoISE/terraform-provider-ciscoise/issues/77",
    since: "0.6.12",
    fixedIn: "0.6.15",
  },
  {
    rule: "drift/not-read-back",
    provider: "kubernetes",
    type: "kubernetes_cron_job",
    path: "spec.job_template.spec.template.metadata.annotations",
    summary: "the provider drops the pod template's annotations from the state",
    link: "https://github.com/hashicorp/terraform-provider-kubernetes/issues/1309",
  },
  {
    rule: "drift/overridden",
    provider: "azurerm",
    type: "azurerm_kubernetes_cluster",
    path: "default_node_pool.upgrade_settings",
    summary: "Azure fills in upgrade settings that the code leaves out",
    link: "https://github.com/hashicorp/terraform-provider-azurerm/issues/24020",
  },
  {
    rule: "drift/overridden",
    provider: "aws",
    type: "aws_db_parameter_group",
    path: "parameter.apply_method",
    summary: "RDS accepts a change to the apply method alone, and doesn't keep it",
    link: "https://github.com/hashicorp/terraform-provider-aws/issues/36419",
  },
  {
    rule: "drift/overridden",
    provider: "datadog",
    type: "datadog_monitor",
    path: "no_data_timeframe",
    summary: "the timeframe reads back as 0 while no-data alerts are off",
    link: "https://github.com/DataDog/terraform-provider-datadog/issues/369",
  },
  {
    rule: "drift/overridden",
    provider: "okta",
    type: "okta_auth_server_policy_rule",
    path: "priority",
    summary: "Okta renumbers priorities to close the gaps between them",
    link: "https://github.com/okta/terraform-provider-okta/issues/2305",
  },
  {
    rule: "drift/overridden",
    provider: "vault",
    type: "vault_approle_auth_backend_role",
    path: "policies",
    summary: "a refresh fills in this deprecated twin of the token's policies",
    link: "https://github.com/hashicorp/terraform-provider-vault/pull/744",
    fixedIn: "2.11.0",
  },
  {
    rule: "lifecycle/data-loss",
    provider: "aws",
    type: "aws_rds_cluster",
    path: "availability_zones",
    summary: "RDS adds zones until a cluster has three, so a shorter list never matches",
    link: "https://github.com/hashicorp/terraform-provider-aws/issues/29149",
  },
  {
    rule: "lifecycle/data-loss",
    provider: "google",
    type: "google_sql_database_instance",
    path: "settings.disk_size",
    summary: "the disk grows by itself, and only a new instance can have a smaller one",
    link: "https://github.com/hashicorp/terraform-provider-google/issues/4579",
  },
  {
    rule: "lifecycle/secret-forces-replace",
    provider: "azurerm",
    type: "azurerm_kubernetes_cluster",
    path: "service_principal",
    summary: "AKS can take a new secret in place, with az aks update-credentials, but the provider can't",
    link: "https://github.com/hashicorp/terraform-provider-azurerm/issues/3375",
    fixedIn: "1.35.0",
  },
  {
    rule: "lifecycle/secret-forces-replace",
    provider: "azurerm",
    type: "azurerm_windows_virtual_machine",
    path: "admin_password",
    summary: "Azure can reset the password in place, but the provider rebuilds the machine",
    link: "https://github.com/hashicorp/terraform-provider-azurerm/issues/11805",
  },
  {
    rule: "lifecycle/secret-forces-replace",
    provider: "vsphere",
    type: "vsphere_virtual_machine",
    path: "clone.customize.windows_options.admin_password",
    summary: "a new password for the cloned machine's administrator rebuilds the machine",
    link: "https://github.com/vmware/terraform-provider-vsphere/issues/753",
  },
  {
    rule: "drift/overridden",
    provider: "rancher2",
    type: "rancher2_bootstrap",
    path: "token_update",
    summary: "each refresh reads it back as false, so each plan sets it again",
    link: "https://github.com/rancher/terraform-provider-rancher2/issues/1980",
  },
  {
    rule: "secret/stale",
    provider: "rancher2",
    type: "rancher2_bootstrap",
    path: "token",
    summary: "the provider plans the old token, though the apply revokes it and issues another",
    link: "https://github.com/rancher/terraform-provider-rancher2/issues/1412",
  },
  {
    rule: "secret/provider-credential",
    provider: "rancher2",
    type: "rancher2_bootstrap",
    path: "token",
    summary: "a provider that logs in with the bootstrap token is refused once that token expires",
    link: "https://github.com/rancher/terraform-provider-rancher2/issues/1645",
  },
  {
    rule: "secret/provider-credential",
    provider: "databricks",
    type: "databricks_obo_token",
    path: "token_value",
    summary: "a provider that logs in with this token fails once its lifetime is over",
    link: "https://github.com/databricks/terraform-provider-databricks/issues/1502",
  },
  {
    rule: "secret/unmasked",
    provider: "helm",
    type: "helm_release",
    path: "metadata",
    summary: "the provider's copy of the values loses their sensitive mark",
    link: "https://github.com/hashicorp/terraform-provider-helm/issues/1287",
  },
];
