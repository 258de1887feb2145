// Terragrunt's own functions. Those that ask the environment, a cloud or a program stay unknown.
import { posix } from "node:path";
import { UNIT_FILE } from "../../modules/files";
import { ERROR, type Evaluated, makeString, makeTuple, UNKNOWN, withData } from "../evaluated";
import { type Definition, type Library, textOf } from "../functions/definition";
import { LIBRARY } from "../functions/library";
import { chosen } from "../origin";
import { ANY, STRING } from "../types";
import type { Configuration } from "./configuration";

const COMMANDS_WITH_VARIABLES = ["apply", "console", "destroy", "import", "plan", "push", "refresh"];

export function functionsIn(configuration: Configuration): ReadonlyMap<string, Definition> {
  return new Map(Object.entries(libraryOf(configuration)));
}

function libraryOf(configuration: Configuration): Library {
  const { folder, unit, file } = configuration;
  const ofRepository = (spell: (top: string) => string): Definition =>
    pathFunction(() => (unit.repository === undefined ? undefined : spell(unit.repository)));
  const ofInclude = (spell: (included: string) => string): Definition =>
    pathFunction((name) => {
      const included = includedFolder(configuration, name);
      return included === undefined ? undefined : spell(included);
    });
  const onFiles = [...LIBRARY].filter(([name]) => name.startsWith("file") || name === "templatefile");
  return {
    ...Object.fromEntries(onFiles.map(([name, own]) => [name, countingFrom(posix.dirname(file.path), own)])),
    get_terragrunt_dir: pathFunction(() => folder),
    get_original_terragrunt_dir: pathFunction(() => unit.folder),
    get_parent_terragrunt_dir: ofInclude((included) => included),
    path_relative_to_include: ofInclude((included) => relative(included, folder)),
    path_relative_from_include: ofInclude((included) => relative(folder, included)),
    get_repo_root: ofRepository((top) => top),
    get_path_to_repo_root: ofRepository((top) => relative(folder, top)),
    get_path_from_repo_root: ofRepository((top) => relative(top, folder)),
    get_terraform_commands_that_need_vars: {
      parameters: [],
      apply: () => makeTuple(COMMANDS_WITH_VARIABLES.map(makeString)),
    },
    find_in_parent_folders: { parameters: [], rest: STRING, apply: (args) => findAbove(configuration, args) },
    read_terragrunt_config: {
      parameters: [STRING],
      rest: ANY,
      needs: "shapes",
      apply: (args) => read(configuration, args),
    },
  };
}

function pathFunction(spell: (name: string) => string | undefined): Definition {
  const apply = ([name]: readonly Evaluated[]): Evaluated => {
    const path = spell(textOf(name));
    return path === undefined ? UNKNOWN : makeString(path);
  };
  return { parameters: [], rest: STRING, apply };
}

function relative(from: string, to: string): string {
  return posix.relative(from, to) || ".";
}

/** An included file's own folder. Elsewhere that of the only include, or of the one that is named. */
function includedFolder(configuration: Configuration, name: string): string | undefined {
  const includes = configuration.includes();
  if (includes.length === 0) return posix.dirname(configuration.file.path);
  const path = includes.find((include) => includes.length === 1 || include.name === name)?.path;
  return path && posix.dirname(path);
}

/** Unknown where there is none, since the folders above may have been others when the plan was made. */
function findAbove({ folder, unit }: Configuration, [name, fallback]: readonly Evaluated[]): Evaluated {
  for (let above = folder; above !== posix.dirname(above);) {
    above = posix.dirname(above);
    const path = posix.join(above, name ? textOf(name) : UNIT_FILE);
    if (unit.exists(path)) return makeString(path);
  }
  return fallback ?? UNKNOWN;
}

function read(reader: Configuration, [name = ERROR, fallback]: readonly Evaluated[]): Evaluated {
  const value = reader.read(textOf(name))?.value();
  const isMissing = !value && !reader.unit.exists(posix.resolve(reader.folder, textOf(name)));
  const taken = isMissing ? fallback : value;
  return taken ? chosen(taken, { by: [name] }) : UNKNOWN;
}

/** Terraform's paths count from its root module, and Terragrunt's from the file that holds the call. */
function countingFrom(folder: string, definition: Definition): Definition {
  const absolute = (name: Evaluated): Evaluated =>
    name.data.kind === "string" && !name.data.value.startsWith("~")
      ? withData(name, makeString(posix.resolve(folder, name.data.value)))
      : name;
  return { ...definition, apply: ([name = ERROR, ...rest], site) => definition.apply([absolute(name), ...rest], site) };
}
