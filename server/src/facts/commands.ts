// The programs that provisioners and CI jobs give a secret to, in an argument whose name doesn't say so.

export interface Command {
  /** The source of an expression for its first words. */
  readonly start: string;
  /** The options that take a secret. */
  readonly option?: RegExp;
  /** An option that is written in one word with its secret. */
  readonly attached?: RegExp;
  /** The secret's place among the words that are no options, counted from 0. */
  readonly operand?: number;
  /** Each `key=value` that it is given holds one. */
  readonly takesPairs?: boolean;
}

export const COMMANDS: readonly Command[] = [
  { start: String.raw`mysql\w*|mariadb`, attached: /^-p(?!ort|assword)/ },
  { start: "redis-cli", option: /^-a$/ },
  { start: "sshpass", option: /^-p$/, attached: /^-p/ },
  { start: String.raw`login|mongo(?:sh|dump|restore|import|export)?|cqlsh|user(?:add|mod)`, option: /^-p$/ },
  { start: "sqlcmd|osql|bcp|ipmitool|mosquitto_[ps]ub|(?:un)?zip", option: /^-P$/ },
  { start: "ssh-keygen", option: /^-[NP]$/ },
  { start: "openssl", option: /^-[kK]$/ },
  { start: "mc alias set", operand: 3 },
  { start: "ldap(?:add|modify|search|delete|passwd|whoami)", option: /^-w$/ },
  { start: String.raw`htpasswd -\w{0,4}n\w{0,4}`, operand: 1 },
  { start: String.raw`htpasswd -\w{0,4}b\w{0,4}`, operand: 2 },
  { start: "net user|rabbitmqctl (?:add_user|change_password)", operand: 1 },
  {
    start: "ConvertTo-SecureString|snmp-server community|vault(?<!(?:run|use|to) vault) (?:login|operator unseal)",
    operand: 0,
  },
  { start: "(?:vault|bao) (?:kv (?:put|patch)|write)|create secret generic", takesPairs: true },
  {
    start: "put-parameter|secrets? (?:set|put|create)|create-api-key",
    option: /^(?:--value|--body|-b)$/,
    takesPairs: true,
  },
];

/** The source of an expression for what reads a secret from its standard input. */
export const READS_SECRET =
  "--password-stdin|passwd --stdin|sudo -S|--with-token|secrets? (?:set|put|create|versions add)|kinit|vault login";

/** The same for programs that ask for one, and may ask for other things too. */
export const PROMPTS_FOR_SECRET = String.raw`(?:(?:realm|adcli|net ads) join|cryptsetup|ssh-add|su -|(?:docker|podman|helm registry|oc|az) login|(?<![\w./-])\w*passwd)(?![\w./-])`;
/** No text without this holds one of those. */
export const PROMPT_SIGN = / join|cryptsetup|ssh-add|su -| login|passwd/i;

/** It reads lines of `user:password`. */
export const READS_LOGINS = /\bchpasswd\b/;

/** It copies its input to the files among the words in the group. */
export const WRITES_INPUT = /\b(?:tee|sponge|dd|out-file|(?:set|add)-content) (.*)/i;
