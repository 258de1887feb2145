import { groupBy } from "../../base/collections";
import { type Path, startsWith } from "../../base/path";
import { sentences, text } from "../../base/text";
import { Shapes } from "../../changes/shapes";
import { subjectOf } from "../../changes/subject";
import { evaluate } from "../../config/evaluate";
import type { Module } from "../../config/module";
import type { BlockInstance, ModuleInstance } from "../../config/term";
import { endsBefore, providerConstraints, toolConstraints } from "../../config/versions";
import { writeOnly as switchToWriteOnly, type WriteOnlyTwin } from "../../fixes/write-only";
import type { Body, SourceFile } from "../../hcl/syntax";
import { FIRST_WRITE_ONLY } from "../../knowledge/credentials";
import { isSecretName, kindOfName } from "../../secrets/names";
import { isDeclaredPlain, isMaskedAt } from "../../secrets/sinks";
import { isPlaceholder } from "../../secrets/looks";
import { type Slot, slotsOf } from "../../secrets/slots";
import { isEmpty } from "../../value/compare";
import { valueAt } from "../../value/value";
import type { Context, Finding, Rule } from "../rule";
import { keywordOf, typeOf } from "../../config/instances";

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
    if (keywordOf(block) !== "resource" || context.schema.mayMask?.(typeOf(block)) === false) return [];
    const { file, block: syntax } = block.declaration;
    const twins = twinsIn(file, syntax.body, [], Shapes.ofBlock(block, context.schema));
    if (twins.length === 0 || isDeclaredPlain(block) || !isSupported(block, context)) return [];
    return twins
      .filter((twin) => holdsSecret(block, twin, context) && !isUnknownToProvider(block, twin, context))
      .map((twin) => findingOf(block, twin, context));
  },
};

function twinsIn(file: SourceFile, { attributes, blocks }: Body, parent: Path, shapes: Shapes): WriteOnlyTwin[] {
  const own = attributes.flatMap((attribute) => {
    const name = `${attribute.name.text}_wo`;
    if (shapes.schemaAt([...parent, name])?.writeOnly !== true) return [];
    if (attributes.some((other) => other.name.text === name)) return [];
    const versions = [`${name}_version`, `${name}_revision`];
    const version = versions.find((candidate) => shapes.schemaAt([...parent, candidate])?.shape !== undefined);
    return { file, attribute, path: [...parent, attribute.name.text], name, version };
  });
  const nested = [...groupBy(blocks, ({ type }) => type.text)].flatMap(([type, all]) =>
    all.flatMap(({ body }, index) => twinsIn(file, body, [...parent, type, index], shapes)),
  );
  return [...own, ...nested];
}

/** A secret store's `value` is masked, but is often used for a host name or an id as well. */
function holdsSecret(block: BlockInstance, { attribute, path }: WriteOnlyTwin, { schema }: Context): boolean {
  const value = evaluate(block, path);
  if (isEmpty(value) || (value.kind === "string" && isPlaceholder(value.value))) return false;
  if (isSecretName(attribute.name.text)) return true;
  const slots = slotsOf(block.declaration.block).filter((slot) => startsWith(slot.path, path));
  const isPublic = ({ name, expression }: Slot): boolean =>
    expression.kind === "string" || kindOfName(expression.kind === "get" ? expression.name : name) === "public";
  return isMaskedAt(block, path, schema) && (value.kind !== "hidden" || !slots.every(isPublic));
}

/** Plan JSON lists every argument that the provider has, so it shows one that only a later release adds. */
function isUnknownToProvider(block: BlockInstance, { path, name }: WriteOnlyTwin, { changes }: Context): boolean {
  const [resource] = changes?.plan.form === "json" ? changes.of(block) : [];
  const holder = resource && valueAt(resource.change.planned, path.slice(0, -1));
  return holder?.kind === "object" && !holder.entries.has(name);
}

function isSupported({ declaration, scope }: BlockInstance, { changes, code }: Context): boolean {
  const modules = upToRoot(scope.module);
  const provider = declaration.name.slice(0, declaration.name.indexOf("_"));
  const allow = (constraints: readonly (string | undefined)[], first = "0"): boolean =>
    !constraints.some((constraint = "") => endsBefore(constraint, first));
  const providerVersions = [
    code.lockedVersion(provider),
    ...modules.flatMap((module) => providerConstraints(module, provider)),
  ];
  return (
    allow([changes?.plan.toolVersion, ...modules.flatMap(toolConstraints)], FIRST_VERSION) &&
    allow(providerVersions, FIRST_WRITE_ONLY.get(provider))
  );
}

function upToRoot({ module, call }: ModuleInstance): Module[] {
  return [module, ...(call ? upToRoot(call.scope.module) : [])];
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
