// Databases, streams and data platforms.
import { prefixed, shaped, type TokenFormat } from "./format";

export const DATA_TOKENS: readonly TokenFormat[] = [
  // docs.confluent.io/cloud/current/using/api-keys.html
  prefixed("a Confluent Cloud secret", "cflt", /[A-Za-z\d+/]{56,}={0,2}/),
  // github.com/mongodb/atlas-sdk-go, openapi
  prefixed("a MongoDB Atlas secret", "mdb_sa_sk_", /[\w-]{32,}/),
  // github.com/planetscale/cli and github.com/planetscale/docs
  prefixed(
    "a PlanetScale credential",
    ["pscale_tkn_", "pscale_pw_", "pscale_oauth_", "pscale_app_secret_"],
    /[\w=.-]{31,}[\w=-]/,
  ),
  prefixed("a Neon key", "napi_", /[A-Za-z\d]{48,}/),
  prefixed("a Neon password", "npg_", /[A-Za-z\d]{12,}/),
  // github.com/supabase/cli, internal/utils/access_token.go
  prefixed("a Supabase token", "sbp_", /(?:oauth_|v0_)?[a-z\d]{40}/),
  prefixed("a Supabase secret key", "sb_secret_", /[\w-]{22,}/),
  prefixed("an Aiven password", "AVNS_", /[\w-]{14,}/),
  prefixed("a CockroachDB Cloud key", "CCDB1_", /[A-Za-z\d]{16,32}_[A-Za-z\d]{32,}/),
  shaped("a ClickHouse Cloud secret", /4b1d(?=\w{0,37}[G-Zg-z])[A-Za-z\d]{38}/),
  prefixed("an Astra DB token", "AstraCS:", /[A-Za-z\d]{20,32}:[a-f\d]{64}/),
  prefixed("a Pinecone key", "pcsk_", /[A-Za-z\d]{4,8}_[A-Za-z\d]{50,}/),

  prefixed("a Databricks token", ["dapi", "dose", "dkea", "dsapi"], /[a-h\d]{32}(?:-\d{1,2})?/),
  prefixed("a Snowflake session token", "ver:", /\d-hint:\d{1,24}-(?:did:\d{1,8}-)?[A-Za-z\d+/]{60,}={0,2}/),
  prefixed("a dbt Cloud token", ["dbtc_", "dbtu_"], /[\w-]{40,}/),
  prefixed("a Prefect key", ["pnu_", "pnb_"], /[A-Za-z\d]{36,}/),
  prefixed("a Segment token", "sgp_", /[A-Za-z\d]{64}/),
  prefixed("a Contentful token", "CFPAT-", /[\w-]{40,}/),
  shaped("an Airtable token", /pat[A-Za-z\d]{14}\.[a-f\d]{64}/),
];
