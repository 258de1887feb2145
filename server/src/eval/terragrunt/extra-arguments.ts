// The var files and the values that a unit's `extra_arguments` give to `terraform plan`. They beat its inputs.
import { posix } from "node:path";
import { isDefined } from "../../base/collections";
import { oncePer } from "../../base/query";
import { isVariablesFile } from "../../modules/files";
import { attributeOf, blocksOf } from "../../syntax/query";
import type { Block, SourceFile } from "../../syntax/syntax";
import { asString } from "../../value/value";
import { type Evaluated, makeTuple } from "../evaluated";
import { itemsOf } from "../members";
import { toValue } from "../plain";
import type { Configuration } from "./configuration";

export interface ExtraArguments {
  /** Strongest first. */
  readonly files: readonly SourceFile[];
  /** Those that `-var` or `env_vars` set. */
  readonly variables: ReadonlySet<string>;
}

type Given = { readonly file: SourceFile } | { readonly variable: string };

/** Undefined where they may set any variable. */
export const extraArgumentsOf = oncePer((unit: Configuration): ExtraArguments | undefined => {
  const isUnread = unit.includes().some(({ configuration, strategy }) => !configuration && strategy !== "no_merge");
  const blocks = unit.layers().flatMap((layer) =>
    blocksOf(layer.file.body, "terraform")
      .flatMap(({ body }) => blocksOf(body, "extra_arguments"))
      .map((block) => [block.labels[0]?.text, () => givenBy(block, layer)] as const),
  );
  // A block takes the place of an included one with its name.
  const given = [...new Map(blocks).values()].flatMap((read) => read());
  if (isUnread || !given.every(isDefined)) return undefined;
  return {
    files: given.flatMap((one) => ("file" in one ? one.file : [])).reverse(),
    variables: new Set(given.flatMap((one) => ("variable" in one ? one.variable : []))),
  };
});

/** In the order of the command line. Undefined stands for what isn't known. */
function givenBy({ body }: Block, layer: Configuration): (Given | undefined)[] {
  const valueOf = (name: string): Evaluated => {
    const attribute = attributeOf(body, name);
    return attribute ? layer.scope.evaluate(attribute.value) : makeTuple([]);
  };
  const textsOf = (name: string): (string | undefined)[] =>
    itemsOf(valueOf(name))?.map((item) => asString(toValue(item))) ?? [undefined];
  const optional = textsOf("optional_var_files").filter((path) => path === undefined || isThere(path, layer));
  const given = [
    ...inEnvironment(valueOf("env_vars")),
    ...inFlags(textsOf("arguments"), layer),
    ...[...textsOf("required_var_files"), ...optional].map((path) => fileAt(path, layer)),
  ];
  const commands = textsOf("commands");
  if (commands.includes("plan")) return given;
  return commands.includes(undefined) ? given.map(() => undefined) : [];
}

function inEnvironment({ data }: Evaluated): (Given | undefined)[] {
  if (!("entries" in data)) return "items" in data ? [] : [undefined];
  return [...data.entries.keys()].flatMap((key) =>
    key.startsWith("TF_VAR_") ? { variable: key.slice("TF_VAR_".length) } : [],
  );
}

function inFlags(words: readonly (string | undefined)[], layer: Configuration): (Given | undefined)[] {
  return words.flatMap((word, index) => {
    if (word === undefined) return [undefined];
    const [, flag, value = words[index + 1]] = /^--?(var|var-file)(?:=(.*))?$/s.exec(word) ?? [];
    if (flag === "var-file") return [fileAt(value, layer)];
    return flag === "var" ? [value === undefined ? undefined : { variable: value.split("=")[0] ?? "" }] : [];
  });
}

/** Terraform runs in a copy of the module, with the unit's files laid over it. */
function placesOf(path: string, { folder, config }: Configuration): string[] {
  return [folder, config.folder].map((base) => posix.resolve(base, path));
}

function isThere(path: string, layer: Configuration): boolean {
  return placesOf(path, layer).some((place) => layer.unit.exists(place));
}

function fileAt(path: string | undefined, layer: Configuration): Given | undefined {
  const { unit, config } = layer;
  const place = path === undefined ? undefined : placesOf(path, layer).find((one) => unit.exists(one));
  const file = place !== undefined && isVariablesFile(place) && unit.mayRead(place) && config.files.parse(place);
  return file ? { file } : undefined;
}
