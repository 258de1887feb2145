terraform {
  required_providers {
    aws = {
      source  = "hashicorp/aws"
      version = "~> 6.0"
    }
  }
}

provider "aws" {
  region = "us-east-1"
}

resource "aws_autoscaling_group" "web" {
  name               = "storefront-web"
  availability_zones = ["us-east-1a", "us-east-1b"]

  min_size         = 2
  max_size         = 10
  desired_capacity = 2

  launch_template {
    id      = aws_launch_template.web.id
    version = "$Latest"
  }
}

resource "aws_launch_template" "web" {
  name          = "storefront-web"
  image_id      = "ami-12c6146b"
  instance_type = "t3.small"
}

resource "aws_ecr_repository" "web" {
  name = "storefront/web"

  tags = {
    Team       = "storefront"
    DeployedAt = timestamp()
  }
}

resource "aws_dynamodb_table" "shopping_carts" {
  name         = "storefront-carts"
  billing_mode = "PAY_PER_REQUEST"
  hash_key     = "id"

  attribute {
    name = "id"
    type = "S"
  }
}

resource "aws_cloudwatch_log_group" "web" {
  name              = "/storefront/web"
  retention_in_days = 90
}

module "alerts" {
  source = "./modules/alerts"

  topic = "storefront-alerts"
}
