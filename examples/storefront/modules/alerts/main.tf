variable "topic" {
  type = string
}

resource "aws_sns_topic" "this" {
  name = var.topic
}

resource "aws_cloudwatch_event_rule" "scaling" {
  name          = "storefront-scaling"
  event_pattern = jsonencode({ source = ["aws.autoscaling"] })
}

resource "aws_cloudwatch_event_target" "scaling" {
  rule = aws_cloudwatch_event_rule.scaling.name
  arn  = aws_sns_topic.this.arn
}
