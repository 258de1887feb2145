// Finds the code that a Terragrunt unit runs, and the files that configure it.
import { posix } from "node:path";
import { isDefined } from "../base/collections";
import { isLocked } from "../base/git-crypt";
import { attributeOf, blocksOf, expressionsIn, walk } from "../hcl/query";
import type { Call, Expression, SourceFile } from "../hcl/syntax";
import type { CodeFiles } from "../modules/files";
import { repositoryOf } from "./git";
import type { Host } from "./host";
import { upwards } from "./paths";

export const UNIT_FILE = "terragrunt.hcl";

const READS_CONFIGURATION = /^read_(?:terragrunt_config|tfvars_file)$/;
const READS_ASSET = /^(?:template)?file$/;

/** Ends a cycle of locals. */
const MAX_LOOKUPS = 100;

export interface Unit {
  /** Absent when the `source` is remote, missing, or beyond what is evaluated here. */
  readonly source?: string;
}

/** Undefined for a parent's shared configuration, which neither includes a file nor names a source. */
export function readUnit(folder: string, files: CodeFiles, host: Host): Unit | undefined {
  const file = files.parse(posix.join(folder, UNIT_FILE));
  if (!file) return isLocked(files.read(posix.join(folder, UNIT_FILE))) ? {} : undefined;
  const paths = new PathEvaluator(folder, files, host);
  const includes = argumentsOf(file, "include", "path");
  const included = includes
    .map((path) => paths.evaluate(path, file))
    .map((path) => (path === undefined ? undefined : files.parse(posix.resolve(folder, path))));
  for (const candidate of [file, ...included.filter(isDefined).reverse()]) {
    const [expression] = argumentsOf(candidate, "terraform", "source");
    if (!expression) continue;
    const source = paths.evaluate(expression, candidate)?.replaceAll("\\", "/");
    return source && /^(\.\.?(\/|$)|\/)/.test(source) ? { source: posix.resolve(folder, source) } : {};
  }
  return includes.length > 0 ? {} : undefined;
}

/** The unit's own file, and each that it includes or reads as configuration, however indirectly. */
export function configurationOf(
  folder: string,
  files: CodeFiles,
  host: Host,
  mayRead: (path: string) => boolean,
): SourceFile[] {
  const due = new Set([posix.join(folder, UNIT_FILE)]);
  const found: SourceFile[] = [];
  for (const path of due) {
    const file = mayRead(path) ? files.parse(path) : undefined;
    if (!file) continue;
    found.push(file);
    for (const expression of [...argumentsOf(file, "include", "path"), ...readIn(file, READS_CONFIGURATION)]) {
      const next = new PathEvaluator(folder, files, host).evaluate(expression, file);
      if (next !== undefined) due.add(posix.resolve(folder, next));
    }
  }
  return found;
}

/** The other files that one of those reads, such as YAML with inputs. */
export function assetsOf(file: SourceFile, folder: string, files: CodeFiles, host: Host): string[] {
  return readIn(file, READS_ASSET)
    .map((expression) => new PathEvaluator(folder, files, host).evaluate(expression, file))
    .filter(isDefined)
    .map((path) => posix.resolve(posix.dirname(file.path), path));
}

/** The paths that these functions are called with. */
function readIn({ body }: SourceFile, functions: RegExp): Expression[] {
  return expressionsIn(body)
    .flatMap((expression) => walk(expression))
    .flatMap((call) => (call.kind === "call" && functions.test(call.name) ? call.arguments.slice(0, 1) : []));
}

function argumentsOf(file: SourceFile, block: string, name: string): Expression[] {
  return blocksOf(file.body, block).flatMap(({ body }) => attributeOf(body, name)?.value ?? []);
}

/** Knows strings, locals, and the functions with which people spell a local path. */
class PathEvaluator {
  #lookups = 0;

  constructor(
    private readonly unit: string,
    private readonly files: CodeFiles,
    private readonly host: Host,
  ) {}

  evaluate(expression: Expression, file: SourceFile): string | undefined {
    if (expression.kind === "string") return expression.value;
    if (expression.kind === "call") return this.#call(expression, file);
    if (expression.kind === "template") {
      const parts = expression.parts.map((part) => this.evaluate(part, file));
      return parts.every(isDefined) ? parts.join("") : undefined;
    }
    if (expression.kind !== "get" || expression.target.kind !== "variable") return undefined;
    const [local] = expression.target.name === "local" ? argumentsOf(file, "locals", expression.name) : [];
    return local && ++this.#lookups < MAX_LOOKUPS ? this.evaluate(local, file) : undefined;
  }

  #call({ name, arguments: [first] }: Call, file: SourceFile): string | undefined {
    const argument = first && this.evaluate(first, file);
    switch (name) {
      case "get_terragrunt_dir":
        return this.unit;
      case "get_parent_terragrunt_dir":
        return posix.dirname(file.path) === this.unit ? this.#parentFolder() : posix.dirname(file.path);
      case "get_repo_root":
      case "get_path_to_repo_root":
        return repositoryOf(this.unit, this.host);
      case "dirname":
        return argument && posix.dirname(argument);
      case "find_in_parent_folders":
        return this.#findAbove(argument ?? UNIT_FILE);
      default:
        return undefined;
    }
  }

  #parentFolder(): string | undefined {
    const parent = this.#findAbove("root.hcl") ?? this.#findAbove(UNIT_FILE);
    return parent && posix.dirname(parent);
  }

  #findAbove(name: string): string | undefined {
    return upwards(posix.dirname(this.unit))
      .map((folder) => posix.join(folder, name))
      .find((path) => this.files.read(path) !== undefined || this.host.stat(path)?.isFolder);
  }
}
