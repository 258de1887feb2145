// What a module's `terraform` blocks say about versions.
import { compareVersions, validate } from "compare-versions";
import { attributeOf, blocksOf, stringArgument } from "../syntax/query";
import type { Module } from "./module";

export function toolConstraints(module: Module): string[] {
  return module.all("terraform").flatMap(({ block }) => stringArgument(block.body, "required_version") ?? []);
}

export function providerConstraints(module: Module, provider: string): string[] {
  return module
    .all("terraform")
    .flatMap(({ block }) => blocksOf(block.body, "required_providers"))
    .flatMap(({ body }) => {
      const entry = attributeOf(body, provider)?.value;
      const fields = entry?.kind === "object" ? entry.entries : [];
      const version = fields.find(({ key }) => key.kind === "string" && key.value === "version")?.value ?? entry;
      return version?.kind === "string" ? version.value : [];
    });
}

/** Whether a constraint, or an exact version, allows nothing from `first` on. */
export function endsBefore(constraint: string, first: string): boolean {
  return constraint.split(",").some((clause) => {
    const [, operator = "", version = ""] = /^\s*([<>=~!]*)\s*v?(\d[\d.]*)/.exec(clause) ?? [];
    if (!validate(version)) return false;
    if (operator === "<") return compareVersions(version, first) <= 0;
    if (operator !== "~>") return ["", "=", "<="].includes(operator) && compareVersions(version, first) < 0;
    // `~> 1.5` allows every 1.x, and `~> 1.5.0` only 1.5.
    const fixed = version.split(".").slice(0, -1);
    return fixed.length > 0 && compareVersions(fixed.join("."), first.split(".", fixed.length).join(".")) < 0;
  });
}
