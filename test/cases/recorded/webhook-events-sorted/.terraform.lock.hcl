# This file is maintained automatically by "terraform init".
# Manual edits may be lost in future updates.

provider "registry.terraform.io/hashicorp/restapi" {
  version     = "3.0.0"
  constraints = "~> 3.0"
  hashes = [
    "h1:slLrFQdCXD/HtpfWcECN298YLMZGxGqJPwPEhMyTV8A=",
  ]
}
