resource "aws_dynamodb_table" "baskets" {
  name         = "baskets"
  billing_mode = "PAY_PER_REQUEST"
  hash_key     = "customer"
  range_key    = "opened_at"

  attribute {
    name = "customer"
    type = "S"
  }

  attribute {
    name = "opened_at"
    type = "N"
  }
}

resource "aws_iam_group" "support" {
  name = "support"
}

resource "aws_iam_group_policy" "read_baskets" {
  name  = "read-baskets"
  group = aws_iam_group.support.name

  policy = jsonencode({
    Version = "2012-10-17"
    Statement = [{
      Effect   = "Allow"
      Action   = "dynamodb:GetItem"
      Resource = aws_dynamodb_table.baskets.arn
    }]
  })
}
