import { marked, prefixed, shaped, type TokenFormat, withUuid } from "./format";

export const MONITORING_TOKENS: readonly TokenFormat[] = [
  // docs.datadoghq.com/account_management/personal-access-tokens
  prefixed("a Datadog token", ["ddpat_", "ddsat_", "ddapp_"], /\w{30,}/),
  // github.com/newrelic/newrelic-cli, internal/utils/utils.go
  prefixed("a New Relic key", ["NRAK-", "NRAA-"], /[A-Za-z\d]{27,}/),
  prefixed("a New Relic insert, query or REST key", ["NRII-", "NRIQ-", "NRRA-"], /[\w-]{25,}/),
  marked("a New Relic license key", /[A-Za-z\d]{36}/, "NRAL", /\b/),
  // github.com/grafana/grafana, pkg/components/satokengen/tokengen.go
  prefixed("a Grafana service account token", "glsa_", /[A-Za-z\d]{32}_[A-Fa-f\d]{8}/),
  prefixed("a Grafana Cloud token", "glc_", /[A-Za-z\d+/]{32,}={0,2}/),
  prefixed("a Grafana API key", "eyJrIjoi", /[A-Za-z\d+/]{50,}={0,2}/),
  // github.com/getsentry/sentry, src/sentry/types/token.py
  prefixed("a Sentry token", ["sntryu_", "sntrya_", "sntryi_", "sntrym_"], /[A-Za-z\d]{40,}/),
  // github.com/getsentry/sentry, src/sentry/types/token.py
  prefixed("a Sentry organization token", "sntrys_", /[\w+/=]{60,}/),
  // docs.dynatrace.com/docs/shortlink/token. Without its last part, it is a public id.
  prefixed("a Dynatrace token", "dt0", /[a-z]\d\d\.[A-Za-z\d]{8,24}\.[A-Za-z\d]{64,}/),
  // docs.honeycomb.io/api/authentication. The first 26 characters alone are a public id.
  shaped("a Honeycomb key", /hc[a-z](?:i[kc]_[a-z\d]{58}|mk_[a-z\d]{26}:[a-z\d]{32})/),
  prefixed("an Elastic Cloud key", "essu_", /[\w+/-]{60,}={0,2}/),
  prefixed("a Splunk collector token", "Splunk ", withUuid(/(?<secret>UUID)/)),
  prefixed("an Axiom token", ["xaat-", "xapt-"], withUuid(/UUID/)),
  prefixed("a Coralogix key", ["cxtp_", "cxup_"], /[A-Za-z\d]{28,}/),
  prefixed("a PostHog personal key", "phx_", /[A-Za-z\d]{40,}/),
  shaped("an UptimeRobot key", /ur?\d{5,9}-[a-f\d]{24}/),

  // github.com/PagerDuty/developer-docs, docs/app-integration-development/06-OAuth-Functionality.md
  prefixed("a PagerDuty OAuth token", ["pdus+_", "pdeu+_"], /[\w-]{32,}/),
  shaped("a PagerDuty API key", /u\+[\w+-]{18}/),
  prefixed("an Opsgenie key", "GenieKey ", withUuid(/(?<secret>UUID)/)),
  prefixed("a Rootly key", "rootly_", /[a-f\d]{64}/),
  prefixed("a FireHydrant token", "fhb-", /[a-f\d]{32}/),
];
