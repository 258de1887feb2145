// A root module with an edit made in memory.
import { getOrCreate, groupBy, oncePer } from "../../base/collections";
import { applyEdits, type Edit } from "../../base/edit";
import { rootVariablesOf } from "../../eval/root-variables";
import { nameOfVariable } from "../../eval/variable-files";
import { parseHcl } from "../../hcl/parse";
import type { SourceFile } from "../../hcl/syntax";
import { Config, type Inputs } from "../../modules/config";
import type { CodeFiles } from "../../modules/files";
import { HIDDEN } from "../../value/value";

/** Each root variable stays with the file that gave it, though that no longer has the plan's value. */
export function edited(code: Config, edits: readonly Edit[], overrides: Partial<Inputs> = {}): Config {
  const { inputs, folder, files } = code;
  return new Config(folder, withEdits(files, edits), {
    variables: new Map(),
    isEditedSince: () => false,
    ...inputs,
    fileOfVariable(name) {
      const variable = code.root.module.find(`var.${name}`);
      return variable && rootVariablesOf(code).sourceOf(variable)?.file.path;
    },
    ...overrides,
  });
}

function withEdits(files: CodeFiles, edits: readonly Edit[]): CodeFiles {
  const byFile = groupBy(edits, ({ file }) => file);
  const trees = new Map<string, SourceFile>();
  const textOf = (path: string, text: string | undefined): string | undefined => {
    const own = byFile.get(path);
    return own ? applyEdits(text ?? "", own) : text;
  };
  return {
    list: (folder) => files.list(folder),
    read: (path) => textOf(path, files.read(path)),
    readAsset: (path) => textOf(path, files.readAsset?.(path)),
    workspace: () => files.workspace?.(),
    parse(path) {
      const file = files.parse(path);
      const reparse = (): SourceFile => parseHcl(path, textOf(path, file?.text) ?? "");
      return file && byFile.has(file.path) ? getOrCreate(trees, path, reparse) : file;
    },
  };
}

/** With every root variable and every resource unknown, so that what holds here holds whatever the inputs are. */
export const inAnyEnvironment = oncePer(({ folder, files, root }: Config): Config => {
  const variables = new Map(root.module.all("variable").map((variable) => [nameOfVariable(variable), HIDDEN]));
  const inAnyWorkspace = { ...withEdits(files, []), workspace: undefined };
  return new Config(folder, inAnyWorkspace, { variables, isEditedSince: () => false, fileOfVariable: () => undefined });
});
