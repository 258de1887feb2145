import { evaluatorOf } from "../eval/module-evaluator";
import { readsRootVariable } from "../eval/sources";
import type { Config } from "../modules/config";
import type { ModuleInstance } from "../modules/instances";
import type { Declaration } from "../modules/module";
import { blockAt } from "../modules/moved";
import type { Move } from "./moved";
import { inAnyEnvironment } from "./trial/edited";

/**
 * Whether a root variable decides the instances at either end of a move. With another value, the same index holds
 * another object, or the old address is still in use, which Terraform refuses.
 */
export function restsOnVariable(code: Config, moves: readonly Move[]): boolean {
  return moves
    .flatMap(({ from, to }) => [from, to])
    .some((end) =>
      end.some(({ key }, depth) => {
        const block = key === undefined ? undefined : blockAt(inAnyEnvironment(code), end.slice(0, depth + 1));
        return block !== undefined && hasKeysFromVariable(block.declaration, block.module);
      }),
    );
}

function hasKeysFromVariable(declaration: Declaration, module: ModuleInstance): boolean {
  const repetition = evaluatorOf(module).repetitionOf(declaration);
  return repetition !== undefined && !repetition.keys && readsRootVariable(repetition.value, module.config);
}
