// Values as YAML, with `\n`. A string gets quotes wherever Terraform or another reader would take it for more.
import { parseDocument } from "yaml";
import { unicodeEscape } from "../../base/escape";
import { asString, partsOf, type Value } from "../../value/value";
import { readsAsItself, SWITCHES } from "../documents/yaml-scalars";
import type { Addition } from "./notation";

export interface YamlStyle {
  /** Inside brackets, where a comma ends a scalar. */
  readonly isInFlow: boolean;
  /** The text of a scalar whose quotes, or whose words for true and false, are to be used. */
  readonly like?: string;
}

export const UNPRINTABLE = /[\p{Cc}\u2028\u2029\ufeff]/gu;
const IN_FLOW: YamlStyle = { isInFlow: true };

/** On one line. */
export function writeFlow(value: Value, style: YamlStyle): string {
  if (value.kind === "string") return writeString(value.value, style);
  if (value.kind === "bool") {
    const words = SWITCHES.find((pair) => pair.includes(style.like ?? ""));
    return words?.[value.value ? 0 : 1] ?? String(value.value);
  }
  if (value.kind !== "list" && value.kind !== "object") return asString(value) ?? "null";
  const members = additionsOf(value).map((member) => writeFlowMember(member, IN_FLOW));
  if (value.kind === "list") return `[${members.join(", ")}]`;
  return members.length === 0 ? "{}" : `{ ${members.join(", ")} }`;
}

export function writeFlowMember({ key, value }: Addition, style: YamlStyle): string {
  return (key === undefined ? "" : `${writeString(key, IN_FLOW)}: `) + writeFlow(value, style);
}

/** With its dash or its key. `unit` is one level of indent. */
export function writeBlockMember({ key, value }: Addition, unit: string, like?: string): string {
  const head = key === undefined ? "-" : `${writeString(key, { isInFlow: false })}:`;
  const members = additionsOf(value).map((member) => writeBlockMember(member, unit));
  if (members.length === 0) return `${head} ${writeFlow(value, { isInFlow: false, like })}`;
  const lines = members.join("\n");
  return key === undefined ? `- ${lines.replaceAll("\n", "\n  ")}` : `${head}\n${lines}`.replaceAll("\n", `\n${unit}`);
}

function additionsOf(value: Value): Addition[] {
  return partsOf(value).map(([step, part]) => ({ key: typeof step === "string" ? step : undefined, value: part }));
}

function writeString(text: string, { isInFlow, like = "" }: YamlStyle): string {
  const isPrintable = text.search(UNPRINTABLE) === -1;
  if (isPrintable && like.startsWith("'")) return `'${text.replaceAll("'", "''")}'`;
  if (isPrintable && !like.startsWith('"') && needsNoQuotes(text, isInFlow)) return text;
  return JSON.stringify(text).replace(UNPRINTABLE, unicodeEscape);
}

/** Other programs read the same file, many of them by the rules of YAML 1.1. */
function needsNoQuotes(text: string, isInFlow: boolean): boolean {
  if (!readsAsItself(text) || (isInFlow && /^:|[?,[\]{}]/.test(text))) return false;
  const { errors, contents } = parseDocument(text, { version: "1.1" });
  return errors.length === 0 && contents !== null && "value" in contents && contents.value === text;
}
