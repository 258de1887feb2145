resource "restapi_object" "webhook" {
  path = "/webhooks"

  data = jsonencode({
    id     = "ledger"
    url    = "https://ledger.example.com/hooks"
    events = ["order.paid", "order.cancelled", "invoice.sent"]
  })
}

resource "restapi_object" "monitor" {
  path = "/monitors"

  data = jsonencode({
    id      = "ledger"
    url     = "https://ledger.example.com/health"
    runbook = "https://wiki.example.com/ledger"
  })
}

resource "restapi_object" "failover" {
  path = "/routes"

  # The first origin that answers gets the traffic.
  data = jsonencode({
    id      = "ledger"
    origins = ["frankfurt", "dublin"]
  })
}
