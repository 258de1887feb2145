// A file that git-crypt has locked can't be read, but a plan that was made with the key repeats its values.
import type { Config } from "../../modules/config";
import { isVariablesFile } from "../../modules/files";
import { mentions } from "../../modules/module";
import type { Change, Plan } from "../../plan/model";
import { literalOf, valueLiteralsOf } from "../../syntax/literals";
import { partsOf, type Value } from "../../value/value";
import type { Sighting } from "./sighting";

type Named = readonly [name: string, value: Value];

/** The strings that may come from such a file: those that the code was given, and that no readable file spells out. */
export function lockedValuesOf(plans: readonly Plan[], code: Config): Sighting[] {
  const locked = code.files.problems?.filter(({ kind }) => kind === "locked") ?? [];
  if (locked.length === 0) return [];
  const isInputOnly = locked.every(({ file }) => isVariablesFile(file));
  const literals = [...code.sourceFiles(), ...code.variableFiles()].flatMap((file) => valueLiteralsOf(file));
  const readable = new Set(literals.map(literalOf));
  return plans
    .flatMap((plan) => (isInputOnly && plan.variables.size > 0 ? [...plan.variables] : givenIn(plan, code)))
    .flatMap(stringsIn)
    .filter(([, value]) => value.kind === "string" && !readable.has(value.value))
    .map(([name, value]) => ({ value, name, isMember: true }));
}

/** Where the variables don't tell, any argument or output may. */
function givenIn({ variables, changes, refreshed = [], outputs }: Plan, code: Config): Named[] {
  return [
    ...variables,
    ...[...changes, ...refreshed].flatMap((change) => argumentsOf(change, code)),
    ...outputs.map(({ name, planned }): Named => [name, planned]),
  ];
}

/** A block that can't be found may be in the locked file. */
function argumentsOf({ address, planned }: Change, code: Config): Named[] {
  const block = code.find(address);
  const attributes = partsOf(planned).map(([step, value]): Named => [String(step), value]);
  return attributes.filter(([name]) => !block || mentions(block, new RegExp(`\\b${name.replace(/\W/g, ".")}\\b`)));
}

function stringsIn([name, value]: Named): Named[] {
  if (value.kind === "string") return [[name, value]];
  return partsOf(value).flatMap(([step, part]) => stringsIn([typeof step === "string" ? step : name, part]));
}
