// The instances that the code makes of a block.
import { onceOn, oncePer } from "../base/query";
import type { Config } from "../modules/config";
import { type BlockInstance, instanceOf, type ModuleInstance } from "../modules/instances";
import type { Declaration } from "../modules/module";
import { evaluatorOf } from "./module-evaluator";

/** Repeated modules multiply. Past this many, one without keys stands for them all. */
const MOST_INSTANCES = 100_000;

/** In one use of its module. Undefined when the code doesn't decide them. */
export function instancesOf(declaration: Declaration, module: ModuleInstance): BlockInstance[] | undefined {
  const repetition = evaluatorOf(module).repetitionOf(declaration);
  return (repetition ? repetition.keys : [undefined])?.map((key) => instanceOf(declaration, module, key));
}

/** A block's instances, in each instance of its module. Where the code doesn't decide the keys, one stands for all. */
export function expand(block: BlockInstance): BlockInstance[] {
  const { declaration, module } = block;
  const calls = module.call && expand(module.call);
  const found: BlockInstance[] = [];
  for (const parent of calls?.flatMap((call) => module.config.calledBy(call) ?? []) ?? [module]) {
    for (const one of instancesOf(declaration, parent) ?? [instanceOf(declaration, parent)]) found.push(one);
    if (found.length > MOST_INSTANCES) return [instanceOf(declaration, module)];
  }
  return found;
}

const countsIn = onceOn((code: Config) =>
  oncePer((declaration: Declaration) => code.callsOf(declaration).flatMap(expand).length),
);

/** Over all calls of its module, as `expand` counts them. */
export function instanceCount({ declaration, module: { config } }: BlockInstance): number {
  return countsIn(config)(declaration);
}
