// Values that look generated, and are made to be stored in the open.

const DIGEST = /^(?:(?:hmac-)?sha\d+[:-]|md5[:-]|h1:|\$(?:\d[a-z]?|y|argon2\w*|apr1|pbkdf2[\w-]*|scrypt)\$)/i;
/** As LDAP, PostgreSQL, MySQL, Django and `htpasswd` store a password. */
const PASSWORD_HASH =
  /^(?:\{(?:S?SHA\d*|S?MD5|CRYPT|PBKDF2\w*)\}|SCRAM-SHA-256\$|md5[a-f\d]{32}$|\*[A-F\d]{40}$|pbkdf2[_:]sha|[\w.-]{1,64}:\$\$?(?:2[aby]|apr1|[56])\$)/;

/** Private keys are found by their own header. */
const PUBLIC_KEY = /^(?:ssh-(?:rsa|dss|ed25519) |ecdsa-sha2-|-----BEGIN |age1[a-z\d]{58}$)/;
/** The base64 of a certificate's or a public key's PEM header, of an SSH key, and of an RSA public key in DER. */
const ENCODED_PUBLIC_KEY =
  /^(?:LS0tLS1CRUdJTiB(?:D|QVUJ)|c3NoLXJzYS|AAAA(?:B3NzaC1|C3NzaC1)|MI(?:IBIjAN|ICIjAN|GfMA0G))/;

const CIPHERTEXTS = [
  // SOPS and eyaml, Jasypt, Spring Cloud Config, Ansible Vault, ejson, OpenSSL and age.
  /^(?:ENC[[(]|\{cipher\}|\$ANSIBLE_VAULT;|EJ\[1:|U2FsdGVkX1|YWdlLWVuY3J5cHRpb24)/,
  // The envelopes of AWS KMS and Google Cloud KMS.
  /^(?:AQ[IE][CD]A|Ci[QU]A[A-Za-z\d+/]{60})/,
  // Sealed Secrets start with the length of an RSA block, and OpenPGP messages with a session key packet.
  /^(?:Ag[A-D]|hQ[EGI]MA|wc[BDF][MA])[A-Za-z\d+/]{300}/,
];

const FORMS = [DIGEST, PASSWORD_HASH, PUBLIC_KEY, ENCODED_PUBLIC_KEY, ...CIPHERTEXTS];

/** A hash, a public key, a certificate or ciphertext. */
export function hasPublicForm(text: string): boolean {
  return FORMS.some((form) => form.test(text));
}
