// Credentials that their issuers made easy to recognise. The table is ours because secretlint answers only through a
// promise, while the output mask masks synchronously, one string at a time.
//
// An address above a row is where the issuer describes the format, or at least its prefix. A row without one has not
// been checked against the issuer's word. Ids and keys that are public by design have no row.
import { CLOUD_TOKENS } from "./clouds";
import { DATA_TOKENS } from "./data";
import { DELIVERY_TOKENS } from "./delivery";
import type { TokenFormat } from "./format";
import { IDENTITY_TOKENS } from "./identity";
import { MONITORING_TOKENS } from "./monitoring";
import { PLATFORM_TOKENS } from "./platforms";
import { SERVICE_TOKENS } from "./services";
import { WEBHOOK_URLS } from "./webhooks";

export const TOKEN_FORMATS: readonly TokenFormat[] = [
  ...CLOUD_TOKENS,
  ...PLATFORM_TOKENS,
  ...DELIVERY_TOKENS,
  ...MONITORING_TOKENS,
  ...IDENTITY_TOKENS,
  ...DATA_TOKENS,
  ...SERVICE_TOKENS,
  ...WEBHOOK_URLS,
];

/** Pieces of the tokens that manuals print, where those look as random as real ones. */
export const PUBLISHED_SAMPLES: readonly string[] = [
  "4eC39HqLyjWD", // Stripe
  "bAqhcVzrhy5c", // Doppler
  "ST2EY72KQINM", // Dynatrace
  "LJCYR7SRzPkj", // Heroku
  "ULUhR6rJLxYb", // CircleCI
  "acc35t0k3nod", // Akamai
  "c113ntt0k3n4", // Akamai
  "SflKxwRJSMeK", // jwt.io
];
