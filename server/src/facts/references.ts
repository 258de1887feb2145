// The syntaxes in which clouds and tools point at a secret or another object. No such value is a secret itself.

const IDS = [
  /^(?:arn|urn|crn|acs|ocid1)[:.]/,
  /^(?:alias|projects|organizations)\/|^\/(?:subscriptions|providers)\//i,
  // An access key's id, a name that Terraform made up, a publishable key, and an id such as `ami-0a1b…`.
  /^(?:A[KS]IA[A-Z\d]{16}$|terraform-\d{20}|pk_(?:live|test)_|[a-z]{1,12}-(?:[a-f\d]{8}|0[a-f\d]{16})$)/,
  // An LDAP name.
  /^(?:cn|uid|ou|dc)=[^,]+, ?(?:cn|ou|dc|o)=/i,
];

/** A store's name and a colon, then where the secret is. */
const STORE_LOOKUPS = [
  /^(?:vault|ssm|secretsmanager|secrets?|secretref|keyvault|ref\+\w+|env|file|kms|path|lookup|sops|op):/i,
  /^@Microsoft\.|^os\.environ\/|^!(?:Ref|Sub|GetAtt|secret|vault|env)\b/,
];

/** What a shell, a template engine or a pipeline fills in. */
const SUBSTITUTIONS = [
  /[$#%]\{ ?\w+(?:[.([]|.{0,200}\})|\{\{[- ]{0,2}[\w.$(].{0,200}\}\}|<%=?.{1,200}%>/s,
  // `$(command)`, `$__env{NAME}`, and a JSON path such as `$.Input` or `$$.Task.Token`.
  /^\$\$?(?:[({]|__\w+\{|\.[A-Za-z_])/,
  // An expression of an API Management policy or a data factory.
  /^@[({]|^@[a-z]\w+\(/,
  // `$name`, `$NAME_2`, `$secret-name:key`, `$result.Value[0]`. With a digit among small letters, `$` may be an S.
  /^\$\$?(?:[A-Za-z_]+(?:-[a-z]+)*|[A-Z_\d]+|[a-z]+(?:_[a-z\d]+)+)$/,
  /^\$\$?(?:[A-Za-z_]+|[a-z]+(?:-[a-z\d]+)+)(?:[:./][A-Za-z_]|\[\d+\])[\w.:/[\]-]*$/,
  /^%%?\w+%{0,2}$|^%\(\w+\)s$|^__\w+__$|^@@?\w+@@?$|^##?\w+##?$/,
];

const REFERENCES = [...IDS, ...STORE_LOOKUPS, ...SUBSTITUTIONS];

export function isReference(text: string): boolean {
  return REFERENCES.some((form) => form.test(text));
}

export function isResourceId(text: string): boolean {
  return IDS.some((form) => form.test(text));
}

export function isSubstitution(text: string): boolean {
  return SUBSTITUTIONS.some((form) => form.test(text));
}

/** The types of CodeBuild's and CodePipeline's environment variables whose `value` names an entry of a store. */
export const STORE_TYPES: ReadonlySet<string> = new Set(["SECRETS_MANAGER", "PARAMETER_STORE"]);
