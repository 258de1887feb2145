// Where a root module keeps its state.
import { posix } from "node:path";
import { isDefined } from "../../base/collections";
import type { Module } from "../../modules/module";
import { attributeOf, blocksOf, stringArgument } from "../../syntax/query";
import type { Block } from "../../syntax/syntax";
import type { FileStore } from "../file-store";

const STATE_FILE = "terraform.tfstate";
export const DEFAULT_WORKSPACE = "default";

/** The `backend` or `cloud` block that takes effect. */
export function backendOf(module: Module): Block | undefined {
  return module
    .all("terraform")
    .flatMap(({ block }) => block.body.blocks)
    .findLast(({ type }) => type.text === "backend" || type.text === "cloud");
}

/** Each file on this disk that may hold a state of the module: one for each workspace, and those for `-state`. */
export function stateFilesOf(module: Module, files: FileStore): string[] {
  const { folder } = module;
  const workspaces = localWorkspacesOf(module, files);
  if (!workspaces) return [];
  const beside = files.list(folder).filter((name) => name.endsWith(".tfstate") && name !== STATE_FILE);
  const [usual, ...others] = workspaces.values();
  return [...new Set([usual, ...beside.map((name) => posix.join(folder, name)), ...others])].filter(isDefined);
}

/** Where each workspace keeps its state, the default one first. Undefined unless the backend is local. */
export function localWorkspacesOf(module: Module, files: FileStore): Map<string, string> | undefined {
  const { folder } = module;
  const backend = backendOf(module);
  if (backend ? backend.labels[0]?.text !== "local" : hasJsonBackend(module)) return undefined;
  const setting = (name: string, usual: string): string =>
    posix.resolve(folder, (backend && stringArgument(backend.body, name)) ?? usual);
  const workspaces = setting("workspace_dir", `${STATE_FILE}.d`);
  return new Map([
    [DEFAULT_WORKSPACE, setting("path", STATE_FILE)],
    ...files.entries(workspaces).map(({ name }) => [name, posix.join(workspaces, name, STATE_FILE)] as const),
  ]);
}

/** By its name. `-backend-config` takes any file. */
export function mayHoldBackendSettings(name: string): boolean {
  return /^[^.].*\.(tfbackend|hcl|conf|config|tfvars)$/.test(name);
}

/** The arguments by which the backends tell one state from another. */
const STATE_NAME = /^\s*(?:key|prefix|path|address|bucket|container_name|schema_name|secret_suffix)\s*=/m;

export function namesState(settings: string): boolean {
  return STATE_NAME.test(settings);
}

/** Whether the backend is set up for more than one workspace. */
export function expectsWorkspaces({ body }: Block): boolean {
  const settings = [body, ...blocksOf(body, "workspaces").map((block) => block.body)];
  return (
    settings.some((one) => ["workspace_key_prefix", "tags"].some((name) => attributeOf(one, name))) ||
    settings.slice(1).some((one) => attributeOf(one, "prefix"))
  );
}

/** JSON syntax writes it as an argument. */
function hasJsonBackend(module: Module): boolean {
  return module
    .all("terraform")
    .some(({ block }) => attributeOf(block.body, "backend") ?? attributeOf(block.body, "cloud"));
}
