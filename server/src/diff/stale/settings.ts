// Compares a variable's default and a module's source and version, which Terraform records in a form of its own.
import { posix } from "node:path";
import { valueIn } from "../../eval/evaluate";
import { nameOfVariable } from "../../eval/variable-files";
import { type BlockInstance, keywordOf } from "../../modules/instances";
import { argumentOf, type Declaration } from "../../modules/module";
import type { Plan, RecordedBody } from "../../plan/model";
import { stringArgument } from "../../syntax/query";
import { agrees } from "../../value/agree";
import { compare, differingPaths, testPair } from "../../value/compare";
import { asString, NULL, type Value, valueAt } from "../../value/value";

export function isSetting(block: BlockInstance, name: string): boolean {
  return keywordOf(block) === "variable" || (keywordOf(block) === "module" && ["source", "version"].includes(name));
}

export function recordedSetting(body: RecordedBody, name: string): Value {
  const part = body.get(name);
  return (part && "references" in part ? part.constant : undefined) ?? NULL;
}

/** Whether a plan was made with another value for a root variable than the default that it records. */
export function isDefaultOverridden(variable: Declaration, { variables, configuration }: Plan): boolean {
  const planned = variables.get(nameOfVariable(variable));
  const body = configuration?.get("")?.get(variable.name)?.();
  if (!planned || !body) return false;
  const recorded = recordedSetting(body, "default");
  return (
    compare(planned, recorded) === "different" &&
    !(agrees(planned, recorded, "any order") && agrees(recorded, planned, "any order"))
  );
}

export function settingDiffers(block: BlockInstance, name: string, body: RecordedBody): boolean {
  const recorded = recordedSetting(body, name);
  const { sections } = block.declaration;
  if (name === "default") return defaultDiffers(argumentOf(sections, name) ? valueIn(block, [name]) : NULL, recorded);
  const section = sections.findLast((candidate) => argumentOf([candidate], name));
  const written = section ? stringArgument(section.block.body, name) : "";
  const essence = name === "source" ? sourceEssence : (version: string): string => version.replace(/\s/g, "");
  return written !== undefined && testPair(recorded, NULL, (was) => essence(asString(was) ?? "") !== essence(written));
}

/** What every spelling of one source has in common. */
function sourceEssence(source: string): string {
  if (/^\.\.?[\\/]/.test(source)) return posix.join(source.replaceAll("\\", "/"), "/");
  return /[?&]ref=([\w.-]+)(?:&|$)/.exec(source)?.[1] ?? "";
}

/** The variable's type sorts sets, drops unknown attributes and fills in optional ones. */
function defaultDiffers(written: Value, recorded: Value): boolean {
  if (agrees(written, recorded, "any order")) return false;
  return differingPaths(written, recorded).some((path) => {
    const isInList = path.slice(0, -1).some((step) => typeof step === "number");
    const isElement = typeof path.at(-1) === "number";
    if (isElement)
      return !isInList && haveOtherElements(valueAt(written, path.slice(0, -1)), valueAt(recorded, path.slice(0, -1)));
    return (
      !isInList &&
      testPair(valueAt(written, path), valueAt(recorded, path), (now, was) => {
        if (now.kind === "hidden" || (path.length > 0 && (now.kind === "null" || was.kind === "null"))) return false;
        return !mayBecome(now, was) || (now.kind === "null") !== (was.kind === "null");
      })
    );
  });
}

/** A type turns "01" into 1, and "1" into true. Terraform normalises Unicode, and a checkout line endings. */
function mayBecome(written: Value, recorded: Value): boolean {
  const [now, was] = [written, recorded].map((value) => asString(value)?.normalize().replaceAll("\r\n", "\n"));
  if (now === was) return true;
  if (recorded.kind === "bool") return now === (was === "true" ? "1" : "0");
  return (recorded.kind === "number" || written.kind === "number") && Number(now) === Number(was);
}

function haveOtherElements(written: Value, recorded: Value): boolean {
  return testPair(written, recorded, (now, was) => {
    if (now.kind !== "list" || was.kind !== "list") return now.kind === "list" || was.kind === "list";
    const matches = (one: Value, other: Value): boolean => testPair(one, other, mayBecome);
    return (
      now.items.some((item) => !was.items.some((old) => matches(item, old))) ||
      was.items.some((old) => !now.items.some((item) => matches(item, old)))
    );
  });
}
