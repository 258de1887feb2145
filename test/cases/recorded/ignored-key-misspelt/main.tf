resource "vault_identity_entity" "deployer" {
  name     = "deployer"
  policies = ["deploy"]

  metadata = {
    team          = "platform"
    last_reviewed = "never"
  }

  lifecycle {
    # The access review job writes this.
    ignore_changes = [metadata["last-reviewed"]]
  }
}

resource "vault_identity_entity" "reporter" {
  name     = "reporter"
  policies = ["reports"]

  metadata = {
    team          = "finance"
    last_reviewed = "never"
  }

  lifecycle {
    ignore_changes = [metadata["last_reviewed"]]
  }
}
