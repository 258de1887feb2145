// The lines that pin code which the repository doesn't hold: a downloaded module's, or a provider's.
import { posix } from "node:path";
import { isDefined } from "../base/collections";
import type { ModuleStep } from "../base/address";
import { configurationOf } from "../eval/terragrunt/configuration";
import { sourceOf } from "../eval/terragrunt/files";
import type { Config } from "../modules/config";
import { LOCK_FILE } from "../modules/files";
import type { ModuleInstance } from "../modules/instances";
import { type Argument, argumentOf } from "../modules/module";
import { attributeOf, blocksOf, stringArgument, textOf } from "../syntax/query";
import type { Evaluation } from "./revision";

export interface Version extends Argument {
  readonly text: string;
}

/** Reads one such line in any revision. */
export type Pin = (evaluation: Evaluation) => Version | undefined;

/** None for a module of the user's own. */
export function pinsOfModule(module: ModuleInstance): Pin[] {
  if (module.isOwned) return [];
  const caller = module.call?.module;
  if (!caller) return [({ code }) => sourceOfUnit(code)];
  if (!caller.isOwned) return pinsOfModule(caller);
  return ["version", "source"].map((name): Pin => {
    return ({ code }) => argumentOfCall(code, module.path, name);
  });
}

/** Without a lock file, the constraint is all that is known of the version. */
export function pinOfProvider(name: string): Pin {
  return (evaluation) => lockedVersion(evaluation.code, name) ?? requiredVersion(evaluation, name);
}

function argumentOfCall(code: Config, path: readonly ModuleStep[], name: string): Version | undefined {
  return asVersion(argumentOf(code.callAt(path)?.sections ?? [], name));
}

function sourceOfUnit(code: Config): Version | undefined {
  const unit = configurationOf(code);
  const written = (unit?.layers() ?? []).flatMap(({ file }) =>
    blocksOf(file.body, "terraform").map((block) => argumentOf([{ file, block }], "source")),
  );
  const [argument, text] = [written.findLast(isDefined), unit && sourceOf(unit)];
  return argument && text !== undefined ? { ...argument, text } : undefined;
}

function lockedVersion({ files, folder }: Config, provider: string): Version | undefined {
  const file = files.parse(posix.join(files.unit?.folder ?? folder, LOCK_FILE));
  const block = file?.body.blocks.find(({ labels: [source] }) => source && posix.basename(source.text) === provider);
  const [attribute, text] = block ? [attributeOf(block.body, "version"), stringArgument(block.body, "version")] : [];
  return file && attribute && text !== undefined ? { file, attribute, text } : undefined;
}

function requiredVersion({ code, footprint }: Evaluation, provider: string): Version | undefined {
  for (const settings of code.root.module.all("terraform")) {
    const lists = blocksOf(settings.block.body, "required_providers").map((block) => ({ file: settings.file, block }));
    const version = asVersion(argumentOf(lists, provider));
    if (!version) continue;
    footprint.noteBlock(settings);
    return { ...version, text: /version[=:]"([^"]*)"/.exec(version.text)?.[1] ?? version.text };
  }
  return undefined;
}

function asVersion(argument: Argument | undefined): Version | undefined {
  return argument && { ...argument, text: textOf(argument.file, argument.attribute.value).replace(/\s/g, "") };
}
