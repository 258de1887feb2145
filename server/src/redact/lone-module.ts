import { posix } from "node:path";
import { knownSecretsOf } from "../detect/known/secret-search";
import { withBundled } from "../facts/bundled/schema";
import { NO_SCHEMA } from "../facts/schema";
import { Config } from "../modules/config";
import { isCodeFile } from "../modules/files";
import { parseHcl } from "../syntax/parse";
import type { SourceFile } from "../syntax/syntax";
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
  const variableFiles = (): SourceFile[] => (isCodeFile(posix.basename(path)) ? [] : [file]);
  const secrets = knownSecretsOf({ code, schema: withBundled(NO_SCHEMA), documents: [], variableFiles });
  return { code, secrets };
}
