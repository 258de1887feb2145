variable "name" {
  type = string
}

resource "aws_sqs_queue" "this" {
  name                       = var.name
  visibility_timeout_seconds = 120
  message_retention_seconds  = 604800
}

output "name" {
  value = aws_sqs_queue.this.name
}
