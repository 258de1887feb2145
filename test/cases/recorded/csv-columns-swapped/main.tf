resource "aws_glue_catalog_database" "finance" {
  name       = "finance"
  catalog_id = "123456789012"
}

# The files are CSV, so a column is found by its position.
resource "aws_glue_catalog_table" "transfers" {
  name          = "transfers"
  catalog_id    = "123456789012"
  database_name = aws_glue_catalog_database.finance.name

  storage_descriptor {
    location = "s3://example-finance/transfers/"

    columns {
      name = "payee"
      type = "string"
    }

    columns {
      name = "payer"
      type = "string"
    }
  }
}

resource "aws_kms_key" "finance" {
  description         = "Finance exports"
  enable_key_rotation = true
}
