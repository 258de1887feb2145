locals {
  api_ttl = 300
}

resource "aws_route53_zone" "main" {
  name = "example.com"
}

resource "aws_route53_record" "api" {
  zone_id = aws_route53_zone.main.zone_id
  name    = "api.example.com"
  type    = "A"
  ttl     = local.api_ttl
  records = ["192.0.2.10", "192.0.2.11"]
}

resource "aws_route53_record" "status" {
  zone_id = aws_route53_zone.main.zone_id
  name    = "status.example.com"
  type    = "CNAME"
  ttl     = 3600
  records = ["pages.example.net"]
}

resource "aws_route53_record" "verification" {
  zone_id = aws_route53_zone.main.zone_id
  name    = "_verify.example.com"
  type    = "TXT"
  ttl     = 3600
  records = ["site-verification=QmFkZ2VyT3R0ZXI"]
}
