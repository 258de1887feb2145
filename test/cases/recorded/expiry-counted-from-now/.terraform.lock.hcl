# This file is maintained automatically by "tofu init".
# Manual edits may be lost in future updates.

provider "registry.terraform.io/hashicorp/local" {
  version     = "2.9.0"
  constraints = "~> 2.9"
  hashes = [
    "h1:rKIt+bdhgwBus4tZx58KMkD4xHKzASGIBEtdgx8/UuI=",
  ]
}

provider "registry.terraform.io/hashicorp/random" {
  version     = "3.9.0"
  constraints = "~> 3.9"
  hashes = [
    "h1:LU3WLWFagEEV0x6opZ3OBHYfUTSDXlb9DH/0tgujbPk=",
  ]
}

provider "registry.terraform.io/hashicorp/time" {
  version     = "0.14.0"
  constraints = "~> 0.14"
  hashes = [
    "h1:iI9SuNJWhSWVkL7fyFJLWM0+FOEQWythBBR1Rnm4VqA=",
  ]
}
