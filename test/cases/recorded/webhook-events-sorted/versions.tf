terraform {
  required_version = ">= 1.7"

  required_providers {
    restapi = {
      source  = "hashicorp/restapi"
      version = "~> 3.0"
    }
  }
}

provider "restapi" {
  uri                  = "http://127.0.0.1:8080"
  write_returns_object = true
}
