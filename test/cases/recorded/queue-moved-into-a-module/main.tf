module "receipts" {
  source = "./modules/queue"

  name = "receipts"
}

resource "aws_iam_group" "auditors" {
  name = "auditors"
  path = "/finance/"
}
