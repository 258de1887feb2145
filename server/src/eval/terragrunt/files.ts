// The files that a Terragrunt unit is made from, whether or not its inputs need them.
import { posix } from "node:path";
import { isDefined, oncePer } from "../../base/collections";
import { attributeOf, blocksOf, expressionsIn, walk } from "../../hcl/query";
import type { SourceFile } from "../../hcl/syntax";
import type { Config } from "../../modules/config";
import { type Configuration, configurationOf } from "./configuration";

const READS_CONFIGURATION = /^read_(?:terragrunt_config|tfvars_file)$/;
const READS_ASSET = /^(?:template)?file$/;

/** The unit's own file, and each that it includes or reads as configuration, however indirectly. */
const configurationsOf = oncePer((config: Config): Configuration[] => {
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

/** The other files that one of those reads, such as YAML with inputs. */
export function assetsOf(unitFile: SourceFile, config: Config): string[] {
  const paths = configurationsOf(config).flatMap((one) =>
    one.file === unitFile ? pathsGivenTo(READS_ASSET, one) : [],
  );
  return [...new Set(paths.map((path) => posix.resolve(posix.dirname(unitFile.path), path)))];
}

/** The folder of the module that it runs. Undefined when the `source` is remote, missing or unknown. */
export function localSourceOf(unit: Configuration): string | undefined {
  const sources = unit.layers().flatMap((layer) =>
    blocksOf(layer.file.body, "terraform").flatMap(({ body }) => {
      const source = attributeOf(body, "source");
      return source ? [layer.textOf(source)?.replaceAll("\\", "/")] : [];
    }),
  );
  const source = sources.at(-1);
  return source && /^(\.\.?(\/|$)|\/)/.test(source) ? posix.resolve(unit.folder, source) : undefined;
}

function pathsGivenTo(functions: RegExp, configuration: Configuration): string[] {
  return expressionsIn(configuration.file.body)
    .flatMap((expression) => walk(expression))
    .flatMap((call) => (call.kind === "call" && functions.test(call.name) ? call.arguments.slice(0, 1) : []))
    .map((value) => configuration.textOf({ value }))
    .filter(isDefined);
}
