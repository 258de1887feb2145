variable "size" {}

variable "answer" {
  sensitive = true
}

variable "partner" {
  sensitive = true
  default   = { name = "heronbasket", port = 48151, open = true, site = "https://hooks.example.net/in/quinceferry" }
}

variable "codes" {
  sensitive = true
  default   = { "amber river" = ["pebbleorchard", 7345] }
}

variable "handed_down" {
  default = "copper meadow"
}

module "child" {
  source = "./child"
  phrase = "violet anchor"
  unused = var.handed_down
}

resource "terraform_data" "alpha" {
  input = nonsensitive(var.answer)
}

resource "terraform_data" "settings" {
  for_each = toset(["blue"])
  input    = { size = var.size, partner = var.partner, codes = var.codes, doors = ["front", sensitive("mossy \"anvil\" <é>")] }
}

resource "random_password" "login" {
  length = 16
}

check "answer" {
  assert {
    condition     = terraform_data.alpha.input == ""
    error_message = "The answer is ${nonsensitive(var.answer)}."
  }
}

output "recovery" {
  sensitive = true
  value     = ["tulip canyon", "maplecedar"]
}

output "size" {
  value = var.size
}
