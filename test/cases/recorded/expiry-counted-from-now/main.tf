locals {
  now = timestamp()
}

resource "time_offset" "trial_end" {
  base_rfc3339 = local.now
  offset_days  = 30
}

resource "local_sensitive_file" "licence" {
  filename = "out/licence.ini"
  content  = "expires = ${time_offset.trial_end.rfc3339}\n"
}

# A new id for each run, on purpose.
resource "random_id" "run" {
  byte_length = 4

  keepers = {
    started = local.now
  }
}

resource "time_offset" "support_end" {
  base_rfc3339 = "2026-03-01T00:00:00Z"
  offset_years = 1
}
