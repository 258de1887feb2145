resource "vault_mount" "ssh" {
  path = "ssh-operators"
  type = "ssh"
}

resource "vault_ssh_secret_backend_role" "operator" {
  backend                 = vault_mount.ssh.path
  name                    = "operator"
  key_type                = "ca"
  allow_user_certificates = true
  allowed_users           = "ops"

  ttl     = "10m"
  max_ttl = "24m"
}

resource "vault_auth_backend" "machines" {
  type = "approle"
  path = "machines"
}

resource "vault_approle_auth_backend_role" "bastion" {
  backend           = vault_auth_backend.machines.path
  role_name         = "bastion"
  token_policies    = ["sign-ssh"]
  token_bound_cidrs = ["10.20.0.5/32", "10.20.8.0/24"]
}

resource "vault_approle_auth_backend_role" "runner" {
  backend           = vault_auth_backend.machines.path
  role_name         = "runner"
  token_policies    = ["sign-ssh"]
  token_bound_cidrs = ["10.30.0.0/24"]
}
