// Where the APIs of secret stores carry what they store. No name there need speak of a secret.
import type { Words } from "../base/text";

export interface Payload {
  /** In our own words. */
  readonly what: Words;
  /** It may be a plain setting, or open nothing by itself. So it is masked, and never reported. */
  readonly mayBePlain?: boolean;
}

/** A field that holds a payload in whatever call, since the document around it says so. */
export interface PayloadShape extends Payload {
  /** The field's names, in lower case. */
  readonly names: readonly string[];
  /** The name of the object that holds it. */
  readonly within?: RegExp;
  /** Another field of that object, and what its value must be. */
  readonly beside?: readonly [name: RegExp, value?: RegExp];
  /** Kubernetes' `kind` or Go's type, of that object or of the list that it is in. */
  readonly kind?: RegExp;
}

const SECRETS_MANAGER = "a Secrets Manager secret";
const PARAMETER = "the value of an SSM parameter";
const VAULT = "a Vault secret";
const KEY_VAULT = "a Key Vault secret";
const AZURE_KEY = "an Azure access key";
const SECRET_MANAGER = "a Secret Manager secret";
const DATABRICKS = "a Databricks secret";
const KUBERNETES = "the data of a Kubernetes Secret";

/** Every text with a payload in it holds one of these words, or one that names a credential. */
export const STORE_SIGN =
  /plaintext|payload|metadata\\*"|lease_?[id]|accessor|wrap_info|overwrite|\/data|opaque|kubernetes\.io|helm\.sh|vault|managedhsm|parameter|qrcode|\/v1\/|api-?version|(?:string|bytes)_value/i;

export const PAYLOAD_SHAPES: readonly PayloadShape[] = [
  { what: SECRETS_MANAGER, names: ["secretstring", "secretbinary", "randompassword"] },
  { what: PARAMETER, names: ["value"], beside: [/^[Tt]ype$/, /^SecureString$/] },
  { what: PARAMETER, names: ["value"], mayBePlain: true, within: /^Parameters?$/, beside: [/^(?:ARN|Type|Version)$/] },
  { what: PARAMETER, mayBePlain: true, names: ["value"], beside: [/^Overwrite$/] },
  { what: "the plaintext of an encryption call", names: ["plaintext", "privatekeyplaintext"] },
  { what: "an IAM credential", names: ["base32stringseed", "qrcodepng", "servicecredentialsecret"] },
  { what: "a private key", names: ["keymaterial", "privatekeydata"] },
  { what: VAULT, names: ["data"], beside: [/^(?:lease_?id|lease_?duration|wrap_info)$/i] },
  { what: VAULT, names: ["data"], within: /^data$/, beside: [/^metadata$/] },
  { what: VAULT, mayBePlain: true, names: ["accessor", "wrapped_accessor"], within: /^(?:auth|wrap_info)$/ },
  { what: VAULT, names: ["keys", "keys_base64", "recovery_keys", "recovery_keys_base64"], beside: [/^root_token$/] },
  { what: VAULT, names: ["secret_id"], beside: [/^(?:role_id|secret_id_accessor)$/] },
  {
    what: KEY_VAULT,
    names: ["value"],
    beside: [/^k?id$/, /^https:\/\/[^/]+\.(?:vault|managedhsm)\.[^/]+\/(?:deleted)?(?:secrets|keys)\//],
  },
  { what: AZURE_KEY, names: ["value"], beside: [/^keyName$/i] },
  { what: SECRET_MANAGER, names: ["data"], within: /^payload$/i },
  { what: DATABRICKS, mayBePlain: true, names: ["string_value", "bytes_value"], beside: [/^scope$/] },
  // A text may be cut off before it gives the kind.
  { what: KUBERNETES, mayBePlain: true, names: ["data", "stringdata"], kind: /^$/, beside: [/^apiVersion$/, /^v1$/] },
  { what: KUBERNETES, names: ["data", "stringdata"], kind: /(?:^|\.)Secret(?:List)?$/ },
  {
    what: KUBERNETES,
    names: ["data", "stringdata"],
    beside: [/^type$/, /^(?:Opaque$|[\w.]*(?:kubernetes\.io|helm\.sh)\/)/],
  },
];

/** Calls whose bodies show a payload only to a reader who knows what was asked. */
export interface StoreCall extends Payload {
  /** In the request's line or headers, or in the log's fields about it. */
  readonly sign: RegExp;
  /** Calls to the same store that carry only its settings. */
  readonly unless?: RegExp;
  /** The payload's keys from the body's root, parted by dots. A list adds none. */
  readonly request?: RegExp;
  readonly response?: RegExp;
}

const VAULT_CALL =
  /Vault API Re|^.{0,200}provider-vault|(?:Host: |:\/\/)vault[.:-](?!azure)|\/v1\/[\w-]+\/data\/|X-Vault-(?:Request|Token|Namespace)|x_vault_|:8200\/v1\/|\/v1\/(?:secret|kv|cubbyhole)\//i;
const VAULT_SETTINGS =
  /\/v1\/(?:sys\/(?:mounts|auth|polic|internal|health|seal-status|namespaces|capabilities|leases)|auth\/[\w-]+\/roles?\/[\w.-]+[\s"?]|auth\/token\/create)/;

export const STORE_CALLS: readonly StoreCall[] = [
  {
    what: PARAMETER,
    mayBePlain: true,
    sign: /(?:SSM[./]|ssm\/|rpc\.method\W{1,4})(?:Put|Get)Parameter/,
    request: /^Value$/,
    response: /^Parameters?\.Value$/,
  },
  // A secrets engine may be mounted at any path, and the first version of KV stores the body as it is.
  { what: VAULT, sign: VAULT_CALL, unless: VAULT_SETTINGS, request: /^(?!options\b)./, response: /^data$/ },
  {
    what: KEY_VAULT,
    sign: /\.(?:vault|managedhsm)\.(?:azure|usgovcloudapi|microsoftazure)\.|\/secrets\/[\w/-]*\?api-version=|Microsoft\.KeyVault\/vaults\/[\w-]+\/secrets/i,
    request: /^(?:(?:properties\.)?value|key\.(?:[dpqk]|d[pq]|qi))$/,
    response: /^value$/,
  },
  {
    what: AZURE_KEY,
    sign: /\/(?:list|regenerate|get)\w*(?:Keys?|Secrets?|Credentials?|ConnectionStrings?|Sas|CallbackUrl)\?|\/(?:shared|readonly)keys\?|\/config\/\w+\/list\?/i,
    response:
      /(?:^|\.)(?:value|primary|secondary|key\d?|\w*(?:Key|ConnectionString)\d?|connectionString|functionKeys)$|^properties$/,
  },
  { what: DATABRICKS, mayBePlain: true, sign: /\/api\/2\.\d\/secrets\/get\b/, response: /^value$/ },
  {
    what: KUBERNETES,
    sign: /\/api\/v1\/(?:watch\/)?(?:namespaces\/[\w.-]+\/)?secrets\b/,
    request: /^(?:data|stringData)$/,
    response: /^(?:items\.|object\.)?(?:data|stringData)$/,
  },
];

/** The `path` of a JSON patch whose `value` is a payload, if the call is to a store. */
export const PAYLOAD_POINTER = /^\/(?:data|stringData)(?:\/|$)/;

/** The kind of a Kubernetes object that has `data` too, and no secret. */
export const PLAIN_KIND = /(?:^|\.)ConfigMap(?:List)?$/;

/** The Kubernetes provider logs the patch for a Secret in a line of its own. */
export const LOGGED_PATCH: StoreCall = { what: KUBERNETES, sign: /Updating secret\b/, unless: /config ?map/i };
