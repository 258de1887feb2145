import { posix } from "node:path";
import { parseHcl } from "../hcl/parse";
import { withBundled } from "../knowledge/bundled/schema";
import { NO_SCHEMA } from "../knowledge/schema";
import { Config } from "../modules/config";
import { isCodeFile } from "../modules/files";
import { knownSecretsOf } from "../secrets/known/known-secrets";
import type { KnownRoot } from "./knowledge";

/** The file as a root module of its own, since it may belong to none that is at hand. */
export function moduleOf(path: string, text: string): KnownRoot {
  const file = parseHcl(path, text);
  const folder = posix.dirname(path);
  const names = [posix.basename(path)];
  const code = new Config(folder, {
    list: (other) => (other === folder ? names : []),
    read: () => undefined,
    parse: (other) => (other === path ? file : undefined),
  });
  const variableFiles = isCodeFile(posix.basename(path)) ? [] : [file];
  const secrets = knownSecretsOf({ code, schema: withBundled(NO_SCHEMA), documents: [], variableFiles });
  return { code, secrets };
}
