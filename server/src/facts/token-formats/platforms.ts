// Hosting, edge networks, clusters and private networks.
import { marked, prefixed, shaped, type TokenFormat, withUuid } from "./format";

export const PLATFORM_TOKENS: readonly TokenFormat[] = [
  // developers.cloudflare.com/fundamentals/api/get-started/token-formats
  prefixed("a Cloudflare token", ["cfut_", "cfat_", "cfk_"], /[A-Za-z\d][\w-]{39,}/),
  prefixed("a Cloudflare Origin CA key", "v1.0-", /[a-f\d]{24}-[a-f\d]{100,}|[a-f\d]{150,}/),
  prefixed("a Cloudflare Tunnel token", "eyJhIjoi", /[A-Za-z\d+/]{100,}={0,2}/),
  // github.com/akamai/AkamaiOPEN-edgegrid-golang. An API host's name starts in the same way.
  prefixed("an Akamai token", "akab-", /[a-z\d]{12,32}-[a-z\d]{5,32}(?!\.\w)/),
  // answers.netlify.com/t/change-to-the-netlify-authentication-token-format/106146
  prefixed("a Netlify token", ["nfp_", "nfc_", "nfo_", "nfu_", "nfb_"], /[A-Za-z\d]{32,}/),
  // vercel.com/changelog/new-token-formats-and-secret-scanning
  prefixed("a Vercel token", ["vcp_", "vci_", "vca_", "vcr_", "vck_"], /[A-Za-z\d]{24,}/),
  prefixed("a Vercel Blob token", "vercel_blob_rw_", /[A-Za-z\d]{8,32}_[A-Za-z\d]{20,}/),
  // devcenter.heroku.com/changelog-items/3175
  prefixed("a Heroku token", "HRKU-", /[\w-]{36,}/),
  prefixed("a Render key", "rnd_", /[A-Za-z\d]{24,}/),
  // github.com/superfly/macaroon
  prefixed("a Fly.io token", ["fm1r_", "fm1a_", "fm2_"], /[\w+/-]{80,}={0,2}/),
  // github.com/superfly/macaroon
  prefixed("a Fly.io user token", "fo1_", /[\w-]{40,}/),
  prefixed("a Scalingo token", "tk-us-", /[\w-]{48,}/),
  prefixed("a Deno Deploy token", ["ddp_", "ddo_"], /[A-Za-z\d]{36,}/),

  shaped("a Rancher token", /(?:token|kubeconfig)-[a-z\d-]{5,24}:[a-z\d]{50,64}/),
  // github.com/k3s-io/docs, docs/cli/token.md
  prefixed("a K3s or RKE2 token", "K10", /[a-f\d]{64}::[\w.:-]{7,}\w/),
  prefixed("an OpenShift token", "sha256~", /[\w-]{43}/),
  prefixed("a Docker Swarm token", "SWMTKN-1-", /[a-z\d]{40,60}-[a-z\d]{20,}/),
  prefixed("a Docker Swarm unlock key", "SWMKEY-1-", /[A-Za-z\d+/]{40,}/),
  prefixed("a Portainer token", "ptr_", /[A-Za-z\d+/]{43}=/),
  marked("a Proxmox token", /[\w.-]{1,64}@[\w.-]{1,32}/, "!", withUuid(/[\w.-]{1,64}=(?<secret>UUID)/)),

  // tailscale.com/docs/reference/key-prefixes
  prefixed("a Tailscale key", "tskey-", /(?:[a-z]{3,8}-)?[A-Za-z\d]{6,24}-[A-Za-z\d]{16,}|[A-Za-z\d]{20,}/),
  prefixed("a Headscale key", ["hskey-api-", "hskey-auth-"], /[\w-]{60,}/),
  // github.com/netbirdio/netbird, management/server/types/personal_access_token.go
  prefixed("a NetBird token", "nbp_", /[A-Za-z\d]{36,}/),
  prefixed("a NetBox token", "nbt_", /[A-Za-z\d]{12}\.[A-Za-z\d]{32,}/),
  shaped("an ngrok token", /[123][A-Za-z\d]{26}_[A-Za-z\d]{20,22}/),
];
