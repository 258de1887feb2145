# This file is maintained automatically by "tofu init".
# Manual edits may be lost in future updates.

provider "registry.terraform.io/hashicorp/vault" {
  version     = "5.9.0"
  constraints = "~> 5.0"
  hashes = [
    "h1:7y4afizpb2oRnquxluevyxjzk65cNYNzFmIVQGZcpkQ=",
  ]
}
