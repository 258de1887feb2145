terraform {
  required_version = ">= 1.7"

  required_providers {
    vault = {
      source  = "registry.terraform.io/hashicorp/vault"
      version = "~> 5.0"
    }
  }
}

provider "vault" {
  address          = "http://127.0.0.1:8200"
  skip_child_token = true
}
