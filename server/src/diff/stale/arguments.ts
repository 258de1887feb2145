// Compares one argument or nested block with what a plan recorded of it: its constant, and what it referred to.
import { isDefined } from "../../base/collections";
import { partOfBody, possibleBodyOf, type ScopedBody } from "../../eval/bodies";
import { UNKNOWN } from "../../eval/evaluated";
import { toValue } from "../../eval/plain";
import type { Site } from "../../eval/scope";
import { namesIn, type NestedBlocks, nestedBlocksOf } from "../../modules/bodies";
import { argumentOf } from "../../modules/module";
import type { RecordedBody, RecordedExpression } from "../../plan/model";
import { constantOf } from "../../syntax/edit/write";
import { textOf, traversalOf, walk } from "../../syntax/query";
import type { Expression } from "../../syntax/syntax";
import { agrees } from "../../value/agree";
import { differingPaths, isOpaque, isSame, testPair } from "../../value/compare";
import { asString, type Value, valueAt } from "../../value/value";

/** The references that came and went. Both are empty where something else differs. */
export interface Rewording {
  readonly added: readonly string[];
  readonly removed: readonly string[];
}

const OTHER: Rewording = { added: [], removed: [] };
/** These name nothing that a module declares. */
const BUILT_IN = new Set(["count", "each", "path", "terraform", "tofu", "self"]);
const WRITE_ONLY = /_wo(?:_\w+)?$/;

export function differenceAt(body: ScopedBody, name: string, recorded: RecordedBody): Rewording | undefined {
  const was = recorded.get(name);
  const argument = argumentOf(body.sections, name);
  const nested = argument ? undefined : nestedBlocksOf(body, name);
  if (nested) return blocksDifference(nested, body, was);
  if (!argument) return was && OTHER;
  if (was && "references" in was && isRecordedLiteral(argument.attribute.value, was)) return undefined;
  const site = { expression: argument.attribute.value, scope: body.scopeIn(argument.file) };
  // JSON syntax writes blocks, `dynamic` ones and comments as arguments.
  const mayBeBlock =
    site.scope.file.syntax === "json" && (name === "//" || ["object", "tuple"].includes(site.expression.kind));
  if (mayBeBlock) return undefined;
  // Terraform leaves out a `count` or a `for_each` of which it has nothing to record.
  if (!was && isRepetition(name)) return expressionDifference(site, { references: [] });
  if (!was) return { added: referencesIn(walk(site.expression)), removed: [] };
  return "references" in was ? expressionDifference(site, was) : undefined;
}

export function isRepetition(name: string): boolean {
  return name === "count" || name === "for_each";
}

/** Whether the code has what was recorded in another order, or wrapped in `sensitive()`. */
export function isAmong(body: ScopedBody, name: string, recorded: RecordedBody): boolean {
  const was = recorded.get(name);
  if (!was) return false;
  if ("references" in was) {
    const written = toValue(partOfBody(body, name) ?? UNKNOWN);
    return !!was.constant && agrees(written, was.constant, "any order") && agrees(was.constant, written, "any order");
  }
  const nested = nestedBlocksOf(body, name);
  const bodies = nested ? possibleBodiesOf(nested, body) : [];
  const isFixedFrom = (now: ScopedBody, old: RecordedBody): boolean =>
    namesOf(now, old).every(
      (inner) => !differenceAt(now, inner, old) || isAmong(now, inner, old) || isWriteOnlySwitch(now, inner, old),
    );
  return bodies.length === was.length && bodies.every((now) => was.some((old) => isFixedFrom(now, old)));
}

export function isWriteOnlySwitch(body: ScopedBody, name: string, recorded: RecordedBody): boolean {
  const plain = name.replace(WRITE_ONLY, "");
  const written = namesIn(body);
  return recorded.has(plain) && !written.includes(plain) && written.includes(`${plain}_wo`);
}

function namesOf(body: ScopedBody, recorded: RecordedBody): string[] {
  return [...new Set([...namesIn(body), ...recorded.keys()])];
}

function blocksDifference(
  nested: NestedBlocks,
  outer: ScopedBody,
  was: RecordedExpression | readonly RecordedBody[] | undefined,
): Rewording | undefined {
  // Some attributes may be written as blocks. Terraform then records one expression for them all, or nothing.
  if (!was || "references" in was) return undefined;
  if (nested.blocks.some(({ labels }) => labels.length > 0)) return undefined;
  const bodies = possibleBodiesOf(nested, outer);
  if (bodies.length !== was.length) return OTHER;
  const differences = bodies
    .flatMap((body, index) => {
      const old = was[index] ?? new Map<string, never>();
      return namesOf(body, old).map((name) => differenceAt(body, name, old));
    })
    .filter(isDefined);
  if (differences.length === 0 || differences.includes(OTHER)) return differences[0] && OTHER;
  return { added: differences.flatMap(({ added }) => added), removed: differences.flatMap(({ removed }) => removed) };
}

function isRecordedLiteral(expression: Expression, { constant }: RecordedExpression): boolean {
  const literal = constant && constantOf(expression);
  return literal !== undefined && constant !== undefined && isSame(literal, constant);
}

function expressionDifference(site: Site, was: RecordedExpression): Rewording | undefined {
  const parts = walk(site.expression);
  const now = referencesIn(parts);
  const before = was.references.map((reference) => subjectOf(reference.split(/[.[]/))).filter(isDefined);
  const added = now.filter((reference) => !before.includes(reference));
  const removed = before.filter((reference) => !now.includes(reference));
  if (added.length + removed.length > 0) return { added, removed };

  // In JSON syntax, Terraform records a template's source as if it were the value.
  if (site.scope.file.syntax === "json" && /[$%]\{/.test(textOf(site.scope.file, site.expression))) return undefined;
  const isConstant = !parts.some(({ kind }) => kind === "variable" || kind === "call");
  if (!was.constant)
    return isConstant && was.references.length === 0 && parts.length === 1 && site.expression.kind !== "object"
      ? OTHER
      : undefined;
  if (isConstant)
    return constantsDiffer(toValue(site.scope.evaluate(site.expression)), was.constant) ? OTHER : undefined;
  // A branch that isn't taken, or a loop with no round, may hold anything.
  return parts.some(({ kind }) => ["conditional", "for", "operation"].includes(kind)) ? undefined : OTHER;
}

function constantsDiffer(written: Value, recorded: Value): boolean {
  // Terraform normalises Unicode, and a checkout may have other line endings.
  const spelled = (value: Value): string | undefined => asString(value)?.normalize().replaceAll("\r\n", "\n");
  return differingPaths(written, recorded).some((path) =>
    testPair(valueAt(written, path), valueAt(recorded, path), (now, was) => {
      if (isOpaque(now)) return false;
      if (now.kind === "number" && was.kind === "number") return Number(now.digits) !== Number(was.digits);
      return spelled(now) === undefined || spelled(now) !== spelled(was);
    }),
  );
}

/** `var.x`, `local.x`, `module.x`, `aws_y.z` and `data.aws_y.z`. */
function referencesIn(parts: readonly Expression[]): string[] {
  const bound = parts.flatMap((part) => (part.kind === "for" ? [part.keyName, part.valueName] : []));
  return parts
    .map((part) => traversalOf(part)?.map(String))
    .map((steps) => (steps && !bound.includes(steps[0]) ? subjectOf(steps) : undefined))
    .filter(isDefined);
}

function subjectOf(steps: readonly string[]): string | undefined {
  const [root = ""] = steps;
  const length = root === "data" || root === "ephemeral" ? 3 : 2;
  return BUILT_IN.has(root) || steps.length < length ? undefined : steps.slice(0, length).join(".");
}

function possibleBodiesOf({ blocks, file }: NestedBlocks, outer: ScopedBody): ScopedBody[] {
  return blocks.map((block) => possibleBodyOf(block, outer.scopeIn(file)));
}
