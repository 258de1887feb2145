import { argumentOf, type Declaration } from "./module";

/** Whether a variable or an output says `sensitive = true`, or is ephemeral and so never shown. */
export function isMarkedSensitive({ sections }: Declaration): boolean {
  return ["sensitive", "ephemeral"].some((name) => {
    const value = argumentOf(sections, name)?.attribute.value;
    return value?.kind === "bool" ? value.text === "true" : value?.kind === "string" && value.value === "true";
  });
}
