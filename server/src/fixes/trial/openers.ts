// The arguments whose paths lead to an edited file. Suspecting all that read files would hold every edit to code back
// for one reader that can't be evaluated.
import { matchesIn } from "../../base/matches";
import { oncePer } from "../../base/query";
import { evaluate } from "../../eval/evaluate";
import { expand } from "../../eval/instances";
import { instanceOf, type ModuleInstance } from "../../modules/instances";
import { type Parts, partsAt } from "../../modules/mentions";
import type { Declaration, Module } from "../../modules/module";
import { fileCallsOf, isDataFile, isOpened, mayRead, OPENS_PATH, readingTemplatesOf } from "./data-files";

export function openersIn(module: ModuleInstance, paths: readonly string[]): Parts[] {
  return paths.length > 0
    ? [
        ...readingCode(
          module,
          paths.filter((path) => !isDataFile(path)),
        ),
        ...handingOver(module, paths),
      ]
    : [];
}

function readingCode(module: ModuleInstance, paths: readonly string[]): Parts[] {
  return (paths.length > 0 ? fileCallsOf(module) : [])
    .filter((site) => mayRead(paths, site, module.config) || readingTemplatesOf(site).length > 0)
    .map(({ scope, expression }) => partsAt(module.module, scope.file, [expression.start]));
}

function handingOver(module: ModuleInstance, paths: readonly string[]): Parts[] {
  return pathArgumentsOf(module.module)
    .filter(([declaration, name]) =>
      expand(instanceOf(declaration, module)).some((block) => isOpened(paths, evaluate(block, [name]), module.config)),
    )
    .map(([declaration, name]) => new Map([[declaration, new Set([name])]]));
}

const pathArgumentsOf = oncePer((module: Module): [Declaration, string][] =>
  module.files.flatMap((file) => {
    const offsets = matchesIn(file.text, new RegExp(OPENS_PATH, "g")).map(({ index }) => index);
    return [...partsAt(module, file, offsets)]
      .filter(([{ block }]) => ["resource", "data"].includes(block.type.text))
      .flatMap(([declaration, names]) =>
        [...names].filter((name) => OPENS_PATH.test(name)).map((name): [Declaration, string] => [declaration, name]),
      );
  }),
);
