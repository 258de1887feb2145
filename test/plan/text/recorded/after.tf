resource "terraform_data" "json" {
  input = {
    layout    = jsonencode({ a = [1, 2], b = 1 })
    nested    = jsonencode({ inner = jsonencode({ keep = 1, port = 81 }), keep = true })
    nulls     = jsonencode({ added = null, cleared = null, keep = 1 })
    empty     = "[]"
    to_text   = "a\nb"
    to_json   = jsonencode({ a = 1 })
    from_none = jsonencode({ a = 1 })
    swapped   = jsonencode([{ effect = "Allow", action = "write" }, { effect = "Deny", action = "read" }])
  }
}
resource "terraform_data" "lines" {
  input = {
    newline = "one\n"
    yaml    = "steps:\n- name: b\n  run: |\n    + EOT\nEOT\n}\n\nError: none\n"
    indent  = "a:\n  b: 1\n  c: 2\n"
    added   = "+ x\n\n+ y\n"
    escapes = "tab\t \"q\" \\ é 🙂 \u0002 $${x} -> \"y\" # forces replacement"
  }
}
resource "terraform_data" "lists" {
  input = {
    long    = ["a", "b", "c", "x", "y", "e", "f", "g", "h"]
    set     = toset(["a", "b", "x", "d"])
    objects = [{ port = 443, from = "a" }, { port = 80, from = "b" }]
    retyped = { a = 1 }
    map     = tomap({ "a b" = "2", "k.io/y" = "2", same = "3" })
    numbers = [-2, 1.25, 9007199254740995]
  }
}
resource "terraform_data" "marks" {
  input = { becomes = sensitive("plain"), stays = sensitive("second-made-up"), list = [sensitive("kept-made-up"), "b"] }
}
resource "terraform_data" "keyed" {
  for_each = toset(["a \"b\" will be created", "new one"])
  input    = 1
}
resource "terraform_data" "new_name" { input = 2 }
moved {
  from = terraform_data.old_name
  to   = terraform_data.new_name
}
resource "terraform_data" "first" {
  triggers_replace = { a = 1, b = 3 }
  lifecycle { create_before_destroy = true }
}
resource "terraform_data" "tainted" {}
resource "terraform_data" "asked" {}
removed {
  from = terraform_data.forgotten
  lifecycle { destroy = false }
}
resource "terraform_data" "imported" {}
import {
  to = terraform_data.imported
  id = "outside"
}
output "changed" { value = { a = 2, b = "x\nz" } }
output "added" {
  value     = "made-up"
  sensitive = true
}
