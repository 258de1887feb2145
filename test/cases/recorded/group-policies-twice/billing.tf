resource "vault_policy" "invoices" {
  name = "invoices"

  policy = <<-EOT
    path "secret/data/invoices/*" {
      capabilities = ["read"]
    }
  EOT
}

resource "vault_identity_group_policies" "support_reads_invoices" {
  group_id  = vault_identity_group.support.id
  policies  = [vault_policy.invoices.name]
  exclusive = false
}
