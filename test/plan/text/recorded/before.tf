resource "terraform_data" "json" {
  input = {
    layout    = "{\"b\": 1, \"a\": [1, 2]}"
    nested    = jsonencode({ inner = jsonencode({ keep = 1, port = 80 }), keep = true })
    nulls     = jsonencode({ gone = null, cleared = "x", keep = 1 })
    empty     = "{}"
    to_text   = jsonencode({ a = 1 })
    to_json   = "plain"
    from_none = "{}"
    swapped   = jsonencode([{ effect = "Allow", action = "read" }, { effect = "Deny", action = "write" }])
  }
}
resource "terraform_data" "lines" {
  input = {
    newline = "one"
    yaml    = "steps:\n- name: a\n  run: |\n    + EOT\nEOT\n}\n\nError: none\n"
    indent  = "a:\n  b: 1\nc: 2\n"
    gone    = "- x\n- y\n"
    escapes = "tab\t \"q\" \\ é 🙂 \u0001 $${x} -> \"y\" # forces replacement"
  }
}
resource "terraform_data" "lists" {
  input = {
    long    = ["a", "b", "c", "d", "e", "f", "g", "h"]
    set     = toset(["a", "b", "c", "d"])
    objects = [{ port = 80, from = "a" }, { port = 443, from = "b" }]
    retyped = ["a"]
    map     = tomap({ "a b" = "1", "k.io/x" = "2", same = "3" })
    numbers = [-1, 1.5, 9007199254740993]
  }
}
resource "terraform_data" "marks" {
  input = { becomes = "plain", stays = sensitive("first-made-up"), list = [sensitive("kept-made-up"), "a"] }
}
resource "terraform_data" "keyed" {
  for_each = toset(["a \"b\" will be created", "gone"])
}
resource "terraform_data" "old_name" { input = 1 }
resource "terraform_data" "first" {
  triggers_replace = { a = 1, b = 2 }
  lifecycle { create_before_destroy = true }
}
resource "terraform_data" "tainted" {}
resource "terraform_data" "asked" {}
resource "terraform_data" "forgotten" { input = "x" }
output "changed" { value = { a = 1, b = "x\ny" } }
output "gone" { value = "x" }
