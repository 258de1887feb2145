variable "tenants" {
  type = list(string)
}

resource "vault_mount" "transit" {
  path = "tenant-keys"
  type = "transit"
}

resource "vault_transit_secret_backend_key" "tenant" {
  count = length(var.tenants)

  backend          = vault_mount.transit.path
  name             = "tenant-${var.tenants[count.index]}"
  deletion_allowed = true
}
