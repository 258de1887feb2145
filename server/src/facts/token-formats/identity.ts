// Secret stores and identity providers.
import { prefixed, shaped, type TokenFormat, withUuid } from "./format";

export const IDENTITY_TOKENS: readonly TokenFormat[] = [
  // github.com/hashicorp/vault, sdk/helper/consts/token_consts.go. A namespace's id may follow.
  prefixed("a Vault token", ["hvs.", "hvb.", "hvr."], /[\w-]{24,}(?:\.[A-Za-z\d]{5})?/),
  // github.com/hashicorp/vault, sdk/helper/consts/token_consts.go
  shaped("an OpenBao or older Vault token", /[sr]\.[A-Za-z\d]{24}(?:\.[A-Za-z\d]{5,6})?|b\.AAAAA[\w-]{60,}/),
  shaped("a Boundary token", /at_[A-Za-z\d]{10}_s1[A-Za-z\d]{40,}/),
  prefixed("a Boundary worker token", "neslat_", /[A-Za-z\d]{60,}/),
  // docs.doppler.com/docs/auth-token-formats
  prefixed(
    "a Doppler token",
    ["dp.ct.", "dp.pt.", "dp.st.", "dp.sa.", "dp.said.", "dp.scim.", "dp.audit."],
    /(?:[\w-]{1,35}\.)?[A-Za-z\d]{40,}/,
  ),
  // infisical.com/docs/internals/service-tokens
  shaped("an Infisical token", /st\.[a-f\d-]{24,36}\.[a-f\d]{32}(?:\.[a-f\d]{32})?/),
  prefixed("a 1Password token", "ops_eyJ", /[\w+/-]{100,}={0,2}/),
  prefixed("a 1Password secret key", "A3-", /[A-Z\d]{6}-[A-Z\d]{6}-?[A-Z\d]{5}(?:-[A-Z\d]{5}){3}/),
  // github.com/bitwarden/sdk-sm, crates/fake-server/README.md
  shaped("a Bitwarden token", withUuid(/0\.UUID\.[A-Za-z\d]{30}:[A-Za-z\d+/]{22}==/)),
  prefixed("an age private key", ["AGE-SECRET-KEY-1", "AGE-SECRET-KEY-PQ-1"], /[A-Z\d]{58}/),

  // Okta promises no format. Letters beyond hex tell this one from a hash.
  shaped("an Okta token", /00(?=[\w-]{0,39}[G-Z])(?=[\w-]{0,39}[g-z])[\w-]{40}/),
  prefixed("a JumpCloud key", "jca_", /[A-Za-z\d]{36,}/),
  prefixed("an Ory token", ["ory_pat_", "ory_wak_", "ory_at_", "ory_rt_", "ory_st_"], /[\w-]{32,}(?:\.[\w-]{32,})?/),
  prefixed("a JSON Web Token", "eyJ", /[\w-]{10,2048}\.eyJ[\w-]{10,}\.[\w-]{16,}/),
];
