variable "admin_password" {
  type      = string
  sensitive = true
}

resource "aws_vpc" "corp" {
  cidr_block = "10.40.0.0/16"
}

resource "aws_subnet" "corp" {
  for_each = { a = 1, b = 2 }

  vpc_id            = aws_vpc.corp.id
  availability_zone = "us-east-1${each.key}"
  cidr_block        = cidrsubnet(aws_vpc.corp.cidr_block, 8, each.value)
}

resource "aws_directory_service_directory" "corp" {
  name     = "corp.example.com"
  password = var.admin_password
  size     = "Small"

  vpc_settings {
    vpc_id     = aws_vpc.corp.id
    subnet_ids = [for subnet in aws_subnet.corp : subnet.id]
  }
}
