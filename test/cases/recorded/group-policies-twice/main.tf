resource "vault_policy" "support" {
  name = "support"

  policy = <<-EOT
    path "secret/data/support/*" {
      capabilities = ["read"]
    }
  EOT
}

resource "vault_identity_group" "support" {
  name     = "support"
  policies = [vault_policy.support.name]
}
