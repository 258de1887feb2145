/** A resource whose `size` was raised outside Terraform gives `drift/external-change` on the line of `size`. */
export function code(...names: string[]) {
  return names.map((name) => `resource "acme_pool" "${name}" {\n  name = "${name}"\n  size = 2\n}\n`).join("\n");
}

export function call(name: string, source: string) {
  return `module "${name}" {\n  source = "${source}"\n}\n`;
}

/** A plan that sets each pool's size back to 2. */
export function planJson(addresses: string[], remoteSize = 5) {
  const changes = (before: number, after: number) =>
    addresses.map((address) => {
      const [, module, name, index] = /^(?:(.*)\.)?acme_pool\.(\w+)(?:\[(\d+)\])?$/.exec(address) ?? [];
      const change = { actions: ["update"], before: { name, size: before }, after: { name, size: after } };
      const place = { module_address: module, index: index && Number(index) };
      return { address, ...place, mode: "managed", type: "acme_pool", name, change };
    });
  return JSON.stringify({
    format_version: "1.2",
    terraform_version: "1.9.0",
    planned_values: {},
    resource_drift: changes(2, remoteSize),
    resource_changes: changes(remoteSize, 2),
    configuration: {},
  });
}

export function planText(name: string, prefix = "") {
  return `Terraform will perform the following actions:

  # acme_pool.${name} will be updated in-place
  ~ resource "acme_pool" "${name}" {
        name = "${name}"
      ~ size = 5 -> 2
    }

Plan: 0 to add, 1 to change, 0 to destroy.
`.replace(/^(?!$(?![^]))/gm, prefix);
}

export const PASSWORD = ["Zq7", "kx2Lw", "9vTb4Rm"].join("-");

export const LEAKY_CODE = `resource "acme_db" "main" {\n  password = "${PASSWORD}"\n}\n`;
