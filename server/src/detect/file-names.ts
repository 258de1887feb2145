// What the name of a file says about its text.
import { posix } from "node:path";
import { isDescriptive, isNameOfCredential } from "./masked-names";

/** These say nothing of what a file holds. Any other may be that of a program, as in `get_token.sh`. */
const PLAIN_EXTENSIONS = /(?:\.(?:txt|text|b64|base64|key|pem|dat|enc|local|dev|staging|prod))+$/i;
const DATA_EXTENSION = /\.(?:ya?ml|json|toml|ini|env|properties)$/i;

/** The name of the credential that is all of a file: `db_password.txt`, `.token`, `api.key` or `secrets/db`. */
export function credentialOfFile(path: string): string | undefined {
  const base = posix.basename(path).replace(/^\./, "");
  const stem = base.replace(PLAIN_EXTENSIONS, "");
  const own = [stem, base].find(isNameOfCredential);
  if (own !== undefined || stem.includes(".") || isDescriptive(stem)) return own;
  return folderOfCredentials(path);
}

/** The name that stands over each field of a document, as in `secrets.prod.yaml` or `secrets/db.json`. */
export function credentialOfDocument(path: string): string | undefined {
  const names = posix.basename(path).split(".").slice(0, -1);
  return DATA_EXTENSION.test(path) ? (names.find(isNameOfCredential) ?? folderOfCredentials(path)) : undefined;
}

function folderOfCredentials(path: string): string | undefined {
  const folder = posix.basename(posix.dirname(path));
  return /^\.?(?:secrets|credentials|passwords|tokens)$/i.test(folder) ? folder : undefined;
}
