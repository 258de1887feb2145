// Where load balancers, firewalls and CDNs keep the value of a header. Names fit Terraform's spelling and the API's.

/** A rule that compares a part of a request with a value. */
export interface RequestMatch {
  /** The keys that hold the value. */
  readonly value: RegExp;
  /** The key beside them that holds the part's name, at any depth. */
  readonly part: RegExp;
}

export const REQUEST_MATCHES: readonly RequestMatch[] = [
  // AWS load balancers, and Google's URL maps.
  { value: /^(?:values?|(?:exact|prefix|suffix|regex)_?match)$/i, part: /^(?:http_?)?header_?name$/i },
  // AWS WAF, and WAF Classic.
  { value: /^(?:search|target|regex)_?string(?:_?base64)?$/i, part: /^field_?to_?match$/i },
  // Azure's firewall policies and delivery rules.
  { value: /^match_?values?$/i, part: /^(?:selector|match_?variables|header_?name)$/i },
];

/** CloudFront's list of the headers that it adds for an origin. That is how an origin knows who calls it. */
export const ORIGIN_HEADERS = /^(?:origin_?)?custom_?headers?$/i;

/** Headers with a standard meaning, which prove nothing to an origin. */
export const ORDINARY_HEADER =
  /^(?:host|origin|accept(?:-\w+)?|content-\w+|cache-control|x-forwarded-\w+|x-frame-options|access-control-[\w-]+)$/i;
