// Where a secret is written, and how a finding names that place.
import { posix } from "node:path";
import { modulePrefix } from "../../base/address";
import { named, type NameText } from "../../base/names";
import { keyName, type Path } from "../../base/path";
import { contains, type Span } from "../../base/position";
import type { Words } from "../../base/text";
import { isVariablesFile } from "../../modules/files";
import { type BlockInstance, instanceOf, keywordOf, type ModuleInstance, nameOf } from "../../modules/instances";
import type { SourceFile } from "../../syntax/syntax";
import type { Holder, Medium } from "./literals";
import type { ValuePosition } from "./value-positions";

const BACKEND_FILE = /\.tfbackend$|backend.*\.(?:hcl|conf(?:ig)?)$/;

export interface Owner {
  /** `var.x`, `local.x`, `aws_y.z`. Absent for what Terraform has no address for. */
  readonly address?: NameText;
  /** From there. */
  readonly path: Path;
}

export function holderOf(block: BlockInstance): Holder {
  const { file, block: item } = block.declaration;
  return { medium: "code", file, module: block.module, item, block };
}

/** Of a variable file or a Terragrunt file. A `dependency` block has only made-up outputs, for a plan to get by on. */
export function holdersIn(file: SourceFile, module: ModuleInstance, medium: Medium): Holder[] {
  const blocks = file.body.blocks.filter(({ type }) => type.text !== "dependency");
  return [...file.body.attributes, ...blocks].map((item) => ({ medium, file, module, item }));
}

export function holderAround(file: SourceFile, module: ModuleInstance, span: Span): Holder | undefined {
  const assignment = file.body.attributes.find((attribute) => contains(attribute, span));
  if (assignment) return { medium: "variables", file, module, item: assignment };
  const declaration = module.module
    .declaredIn(file.path)
    .find((other) => other.file === file && contains(other.block, span));
  return declaration && holderOf(instanceOf(declaration, module));
}

/** Terraform reads none beside a called module, but git holds them all the same. */
export function variableFilesOf({ config, module, path }: ModuleInstance): readonly SourceFile[] {
  if (path.length === 0) return config.variableFiles();
  const names = config.files.list(module.folder).filter(isVariablesFile);
  return names.flatMap((name) => config.files.parse(posix.join(module.folder, name)) ?? []);
}

/** What `-backend-config` is given. Only a file's name shows that it is one. */
export function backendFilesOf({ config, module }: ModuleInstance): SourceFile[] {
  const names = config.files.list(module.folder).filter((name) => BACKEND_FILE.test(name));
  return names.flatMap((name) => config.files.parse(posix.join(module.folder, name)) ?? []);
}

export function ownerOf({ medium, block, item, module }: Holder, valuePosition: ValuePosition | undefined): Owner {
  if (!valuePosition) return { address: block && keywordOf(block) !== "locals" ? nameOf(block) : undefined, path: [] };
  const under = (kind: Words, [name, ...path]: Path): Owner =>
    name === undefined
      ? { path }
      : { address: named`${modulePrefix(module.path)}${kind}.${keyName(String(name))}`, path };
  const type = item?.kind === "block" ? item.type.text : undefined;
  if (type === "locals") return under("local", valuePosition.path);
  if (medium === "variables") return under("var", valuePosition.path);
  if (!block)
    return !type && valuePosition.path[0] === "inputs" ? under("var", valuePosition.path.slice(1)) : { path: [] };
  return {
    address: nameOf(block),
    path: type === "variable" || type === "output" ? valuePosition.path.slice(1) : valuePosition.path,
  };
}
