import { isDefined } from "../base/collections";
import type { Config } from "../config/config";
import { evaluate } from "../config/evaluate";
import { argumentOf, type Declaration } from "../config/module";
import { argumentTerm, scopeOf } from "../config/term";
import { attributeOf } from "../hcl/query";
import type { Value } from "../value/value";

/** Whether a variable or an output says `sensitive = true`, or is ephemeral and so never shown. */
export function isMarkedSensitive({ sections }: Declaration): boolean {
  return ["sensitive", "ephemeral"].some((name) => {
    const value = argumentOf(sections, name)?.attribute.value;
    return value?.kind === "bool" ? value.text === "true" : value?.kind === "string" && value.value === "true";
  });
}

/** Every value that a default or a variable file gives to a sensitive root variable, whether or not git tracks it. */
export function sensitiveInputsOf({ root, rootVariables }: Config): { name: string; value: Value }[] {
  return root.module
    .all("variable")
    .filter(isMarkedSensitive)
    .flatMap((variable) => {
      const name = variable.name.slice("var.".length);
      const given = rootVariables.files().map((file) => {
        const attribute = attributeOf(file.body, name);
        return attribute && { file, attribute };
      });
      return [argumentOf(variable.sections, "default"), ...given]
        .filter(isDefined)
        .map((argument) => ({ name, value: evaluate(argumentTerm(argument, scopeOf(root))) }));
    });
}
