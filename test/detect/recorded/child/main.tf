variable "phrase" {
  sensitive = true
  default   = "silver thistle"
}

variable "unused" {
  sensitive = true
}

resource "terraform_data" "inner" {
  input = var.phrase
}

output "constant" {
  sensitive = true
  value     = "granite lantern"
}
