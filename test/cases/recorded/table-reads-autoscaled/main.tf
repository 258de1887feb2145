resource "aws_dynamodb_table" "logins" {
  name           = "logins"
  hash_key       = "token"
  read_capacity  = 5
  write_capacity = 20

  attribute {
    name = "token"
    type = "S"
  }
}
