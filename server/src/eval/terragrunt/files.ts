// The files that a Terragrunt unit is made from, whether or not its inputs need them.
import { posix } from "node:path";
import { isDefined } from "../../base/collections";
import { onceOn } from "../../base/query";
import type { Config } from "../../modules/config";
import { attributeOf, blocksOf, expressionsIn, walk } from "../../syntax/query";
import type { SourceFile } from "../../syntax/syntax";
import { type Configuration, configurationOf } from "./configuration";

const READS_CONFIGURATION = /^read_(?:terragrunt_config|tfvars_file)$/;
const READS_ASSET = /^(?:template)?file$/;

/** The unit's own file, and each that it includes or reads as configuration, however indirectly. */
const configurationsOf = onceOn((config: Config): Configuration[] => {
  const due = new Set([configurationOf(config)].filter(isDefined));
  for (const one of due) {
    const included = one.includes().map(({ configuration }) => configuration);
    const read = pathsGivenTo(READS_CONFIGURATION, one).map((path) => one.read(path));
    for (const next of [...included, ...read].filter(isDefined)) due.add(next);
  }
  return [...due];
});

export function unitFilesOf(config: Config): SourceFile[] {
  return [...new Set(configurationsOf(config).map(({ file }) => file))];
}

/** The source files and a unit's own. Terragrunt writes those in its copy of a module anew on each run. */
export function editableFilesOf(config: Config): SourceFile[] {
  const sources = config.sourceFiles().filter(({ path }) => config.root.isOwned || !config.isDownloaded(path));
  return [...sources, ...unitFilesOf(config)];
}

/** The other files that one of those reads, such as YAML with inputs. */
export function assetsOf(unitFile: SourceFile, config: Config): string[] {
  const paths = configurationsOf(config).flatMap((one) =>
    one.file === unitFile ? pathsGivenTo(READS_ASSET, one) : [],
  );
  return [...new Set(paths.map((path) => posix.resolve(posix.dirname(unitFile.path), path)))];
}

/** That of the module which it runs. Undefined when it is missing or unknown. */
export function sourceOf(unit: Configuration): string | undefined {
  const sources = unit.layers().flatMap((layer) =>
    blocksOf(layer.file.body, "terraform").flatMap(({ body }) => {
      const source = attributeOf(body, "source");
      return source ? [layer.textOf(source)?.replaceAll("\\", "/")] : [];
    }),
  );
  return sources.at(-1);
}

function pathsGivenTo(functions: RegExp, configuration: Configuration): string[] {
  return expressionsIn(configuration.file.body)
    .flatMap((expression) => walk(expression))
    .flatMap((call) => (call.kind === "call" && functions.test(call.name) ? call.arguments.slice(0, 1) : []))
    .map((value) => configuration.textOf({ value }))
    .filter(isDefined);
}
