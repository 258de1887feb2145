// What `terraform init` records about a root module.
import { parse } from "jsonc-parser";
import { posix } from "node:path";
import { blocksOf, stringArgument } from "../syntax/query";
import { asString, fromPlain, partOf, partsOf } from "../value/value";
import { type CodeFiles, LOCK_FILE } from "./files";

/** The folder of each module call, by its names joined with dots. */
export function downloadedModules(root: string, files: CodeFiles): Map<string, string> {
  const manifest = fromPlain(parse(files.read(posix.join(root, ".terraform/modules/modules.json")) ?? ""));
  return new Map(
    partsOf(partOf(manifest, "Modules")).flatMap(([, entry]) => {
      const key = asString(partOf(entry, "Key"));
      const folder = asString(partOf(entry, "Dir"));
      return key && folder ? [[key, posix.resolve(root, folder.replaceAll("\\", "/"))]] : [];
    }),
  );
}

/** By the provider's type alone, since Terraform and OpenTofu write different hosts. */
export function lockedVersions(root: string, files: CodeFiles): Map<string, string> {
  const lock = files.parse(posix.join(root, LOCK_FILE));
  return new Map(
    (lock ? blocksOf(lock.body, "provider") : []).flatMap(({ labels: [source], body }) => {
      const version = stringArgument(body, "version");
      return source && version ? [[posix.basename(source.text), version]] : [];
    }),
  );
}
