terraform {
  required_version = ">= 1.7"

  required_providers {
    time = {
      source  = "registry.terraform.io/hashicorp/time"
      version = "~> 0.14"
    }
    random = {
      source  = "registry.terraform.io/hashicorp/random"
      version = "~> 3.9"
    }
    local = {
      source  = "registry.terraform.io/hashicorp/local"
      version = "~> 2.9"
    }
  }
}
