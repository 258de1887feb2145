// Before 1.35, any change to a cluster's service principal replaces the cluster.
import { hex } from "../lib/made-up.mjs";
import { block, computed, optional, required, STRING_MAP } from "../lib/schema.mjs";
import { storedSecret } from "../lib/secret-store.mjs";

const GROUPS = "/subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups";
const fixed = required("string", { forceNew: true });
const id = (generate) => computed("string", generate, { optional: true });
const tags = optional(STRING_MAP);

const cluster = (rotatesInPlace) => ({
  schema: {
    id: id(
      (self) =>
        `${GROUPS}/${self.resource_group_name}/providers/Microsoft.ContainerService/managedClusters/${self.name}`,
    ),
    name: fixed,
    location: fixed,
    resource_group_name: fixed,
    dns_prefix: fixed,
    tags,
    kubernetes_version: optional("string", { computed: true, generate: () => "1.13.5" }),
    fqdn: computed("string", (self) => `${self.dns_prefix}-${hex(8)}.aks.example.net`),
    node_resource_group: computed("string", (self) => `MC_${self.resource_group_name}_${self.name}_${self.location}`),
    kube_config_raw: computed("string", () => `madeup-kubeconfig-${hex(24)}`, { sensitive: true }),
    agent_pool_profile: block(
      {
        name: fixed,
        vm_size: fixed,
        count: optional("number", { default: 1 }),
        os_type: optional("string", { default: "Linux", forceNew: true }),
      },
      { min: 1 },
    ),
    // The legacy SDK cannot name a path inside a set, so the whole set forces the replacement.
    service_principal: block(
      { client_id: required("string"), client_secret: required("string", { sensitive: true }) },
      { min: 1, max: 1, ...(rotatesInPlace ? {} : { nesting: "set", forceNew: true }) },
    ),
  },
});

export const azurerm = ({ rotatesInPlace }) => ({
  sdk: "legacy",
  schema: { subscription_id: optional("string"), tenant_id: optional("string"), features: block({}, { max: 1 }) },
  data: { azurerm_key_vault_secret: storedSecret({ key_vault_id: required("string") }) },
  resources: {
    azurerm_kubernetes_cluster: cluster(rotatesInPlace),
    azurerm_resource_group: {
      schema: { id: id((self) => `${GROUPS}/${self.name}`), name: fixed, location: fixed, tags },
    },
    azurerm_key_vault_secret: {
      schema: {
        id: id(
          (self) => `https://${self.key_vault_id.split("/").pop()}.vault.example.net/secrets/${self.name}/${hex(32)}`,
        ),
        name: fixed,
        key_vault_id: fixed,
        value: required("string", { sensitive: true }),
        content_type: optional("string"),
        version: computed("string", () => hex(32)),
        tags,
      },
    },
  },
});
