// A symbolic or hard link gives a file a second path, and an edit shows under both.
import { groupBy } from "../../base/collections";
import type { Edit } from "../../base/edit";
import { onceOn } from "../../base/query";
import type { Config } from "../../modules/config";
import type { CodeFiles } from "../../modules/files";

export function identityOf(path: string, { disk }: CodeFiles): string {
  return disk?.identityOf?.(path) ?? path;
}

const pathsByIdentity = onceOn((code: Config): ReadonlyMap<string, readonly string[]> => {
  const modules = new Set(code.modules().map(({ module }) => module));
  const files = [...[...modules].flatMap((module) => module.files), ...code.variableFiles()];
  return groupBy(
    files.map(({ path }) => path),
    (path) => identityOf(path, code.files),
  );
});

/** Each edit, once for each path by which the root module loads its file. */
export function throughLinks(code: Config, edits: readonly Edit[]): Edit[] {
  return edits.flatMap((edit) => {
    const paths = pathsByIdentity(code).get(identityOf(edit.file, code.files)) ?? [];
    return [...new Set([edit.file, ...paths])].map((file) => ({ ...edit, file }));
  });
}
