import { isNested, json, widest } from "./objects.mjs";
import { Expression, REGION } from "./resources.mjs";
import { blocksOf } from "./stacks.mjs";

export function stackFile(resources) {
  return blocksOf(resources).map(blockText).join("\n");
}

export function mainFile(stacks) {
  const calls = stacks.filter(({ module }) => module);
  return [
    `provider "aws" {\n  region = "${REGION}"\n}\n`,
    `variable "tokens" {\n  type      = map(string)\n  sensitive = true\n}\n`,
    ...calls.map(({ name }) => `module "${name}" {\n  source = "./modules/${name}"\n}\n`),
  ].join("\n");
}

function blockText({ type, name, forEach, code }) {
  const repetition = forEach ? `  for_each = toset([${forEach.map((key) => json(key)).join(", ")}])\n\n` : "";
  return `resource "${type}" "${name}" {\n${repetition}${bodyText(code, "  ")}}\n`;
}

function bodyText(body, indent) {
  const fitsLine = ([, value]) => !isNested(value) || value instanceof Expression || value.length <= 1;
  const short = Object.entries(body).filter(fitsLine);
  const long = Object.entries(body).filter((entry) => !fitsLine(entry));
  const width = widest(short.map(([key]) => key));
  const lines = short.map(([key, value]) => `${indent}${key.padEnd(width)} = ${value.text ?? json(value)}\n`);
  return [lines.join(""), ...long.flatMap(([key, value]) => paragraphs(key, value, indent))].join("\n");
}

function paragraphs(key, value, indent) {
  const braced = (body) => `{\n${bodyText(body, `${indent}  `)}${indent}}\n`;
  if (!Array.isArray(value)) return [`${indent}${key} = ${braced(value)}`];
  if (isNested(value[0])) return value.map((block) => `${indent}${key} ${braced(block)}`);
  return [`${indent}${key} = [\n${value.map((item) => `${indent}  ${json(item)},\n`).join("")}${indent}]\n`];
}
