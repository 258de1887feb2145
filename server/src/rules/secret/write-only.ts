import { compareVersions, validate } from "compare-versions";
import { groupBy } from "../../base/collections";
import { lastName, type Path } from "../../base/path";
import { sentences, text } from "../../base/text";
import { Shapes } from "../../changes/shapes";
import { subjectOf } from "../../changes/subject";
import { evaluate } from "../../config/evaluate";
import type { BlockInstance } from "../../config/term";
import { writeOnly as switchToWriteOnly, type WriteOnlyTwin } from "../../fixes/write-only";
import { stringArgument } from "../../hcl/query";
import type { Body, SourceFile } from "../../hcl/syntax";
import { isSecretName } from "../../secrets/names";
import { isDeclaredPlain, isMaskedAt } from "../../secrets/sinks";
import { isPlaceholder } from "../../secrets/looks";
import { isEmpty } from "../../value/compare";
import type { Context, Finding, Rule } from "../rule";

/** In both Terraform and OpenTofu. */
const FIRST_VERSION = "1.11.0";
const VARIABLE = 'variable "db_password" {\n  type      = string\n  sensitive = true\n}\n\n';

export const writeOnly: Rule = {
  id: "secret/write-only",
  severity: "info",
  docs: {
    summary: "A secret is stored in the state, though the resource has a write-only argument for it.",
    why: "`sensitive` hides a value in plan text, but the state and every saved plan hold it in clear. A write-only argument, from Terraform and OpenTofu 1.11, goes to the provider and is stored in neither.",
    remedy:
      "Switch to the `_wo` argument. Terraform can't see such a value change, so raise its version argument along with each new secret. Make the variable `ephemeral` to keep it out of saved plans as well.",
    example: {
      failing: { "main.tf": `${VARIABLE}resource "aws_db_instance" "orders" {\n  password = var.db_password\n}\n` },
      fixed: {
        "main.tf": `${VARIABLE}resource "aws_db_instance" "orders" {\n  password_wo         = var.db_password\n  password_wo_version = 1\n}\n`,
      },
    },
  },
  checkBlock(block, context) {
    const { type, body } = block.declaration.block;
    if (type.text !== "resource") return [];
    const twins = twinsIn(block.declaration.file, body, [], Shapes.ofBlock(block, context.schema));
    if (twins.length === 0 || isDeclaredPlain(block) || !isSupported(block, context)) return [];
    return twins.filter(({ path }) => holdsSecret(block, path, context)).map((twin) => findingOf(block, twin, context));
  },
};

function twinsIn(file: SourceFile, { attributes, blocks }: Body, parent: Path, shapes: Shapes): WriteOnlyTwin[] {
  const own = attributes.flatMap((attribute) => {
    const name = `${attribute.name.text}_wo`;
    const isThere = attributes.some((other) => other.name.text === name);
    if (shapes.schemaAt([...parent, name])?.writeOnly !== true || isThere) return [];
    const versions = [`${name}_version`, `${name}_revision`];
    const version = versions.find((candidate) => shapes.schemaAt([...parent, candidate])?.shape !== undefined);
    return { file, attribute, path: [...parent, attribute.name.text], name, version };
  });
  const nested = [...groupBy(blocks, ({ type }) => type.text)].flatMap(([type, all]) =>
    all.flatMap(({ body }, index) => twinsIn(file, body, [...parent, type, index], shapes)),
  );
  return [...own, ...nested];
}

function holdsSecret(block: BlockInstance, path: Path, { schema }: Context): boolean {
  if (!isMaskedAt(block, path, schema) && !isSecretName(lastName(path))) return false;
  const value = evaluate(block, path);
  return !isEmpty(value) && !(value.kind === "string" && isPlaceholder(value.value));
}

/** By the version that made the plan, and by the upper bounds in `required_version`. */
function isSupported({ scope }: BlockInstance, { changes, code }: Context): boolean {
  const isOlder = (version: string): boolean => validate(version) && compareVersions(version, FIRST_VERSION) < 0;
  const constraints = [code.root, scope.module]
    .flatMap(({ module }) => module.all("terraform"))
    .flatMap(({ block }) => stringArgument(block.body, "required_version")?.split(",") ?? []);
  const rulesItOut = (constraint: string): boolean => {
    const [, operator = "", version = ""] = /^\s*(\D*?)\s*(\d[\d.]*)/.exec(constraint) ?? [];
    if (operator === "<") return validate(version) && compareVersions(version, FIRST_VERSION) <= 0;
    // `~> 1.5` allows every 1.x, and `~> 1.5.0` only 1.5.
    return isOlder(version) && (operator === "~>" ? /^0|\..*\./.test(version) : ["", "=", "<="].includes(operator));
  };
  return !isOlder(changes?.plan.toolVersion ?? "") && !constraints.some(rulesItOut);
}

function findingOf(block: BlockInstance, twin: WriteOnlyTwin, { schema, changes }: Context): Finding {
  const isKnown = changes?.plan.toolVersion !== undefined;
  return {
    subject: subjectOf(block, twin.path, schema),
    confidence: isKnown ? "certain" : "likely",
    message: sentences(
      text`${twin.attribute.name.text} is stored in clear in the state and in every saved plan.`,
      text`${twin.name} sends the same secret to the provider and stores nothing.`,
      !isKnown && text`It needs Terraform or OpenTofu 1.11, and a recent provider.`,
    ),
    fixes: [switchToWriteOnly(block, twin)],
  };
}
