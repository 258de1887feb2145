// A secret store masks whatever it is given, and people give it host names, scripts and certificates too.
import { lastName, type Path } from "../../base/path";
import { isEvident } from "../../detect/classify";
import { QUICK } from "../../detect/flows/taint";
import { isNameOfCredential } from "../../detect/masked-names";
import { mayNameKey, mentionsSecret } from "../../detect/names";
import { isGenerated, isPlainSetting, namesSetting } from "../../detect/places/plain-settings";
import { secretsWrittenIn } from "../../detect/written/in-text";
import { isMaskedAt, labelsOfStored } from "../../detect/written/sinks";
import type { ValuePosition } from "../../detect/written/value-positions";
import { evaluate } from "../../eval/evaluate";
import { type Source, sourcesOf } from "../../eval/sources";
import type { Schema } from "../../facts/schema";
import { type BlockInstance, typeOf } from "../../modules/instances";

const HASH = /bcrypt|hash$/;

/** Whether anything that can be read from the stored value is shown to be a credential. `parts` are its own. */
export function storesCredential(
  block: BlockInstance,
  path: Path,
  parts: readonly ValuePosition[],
  schema: Schema,
): boolean {
  if (parts.some(readsCredential)) return true;
  const labels = labelsOfStored(block);
  const sources = sourcesOf(evaluate(block, path), QUICK).filter(({ isLegible }) => isLegible);
  return sources.some((source) => isCredential(source, labels, schema));
}

/** By the names alone, since another run may fill what this one leaves empty. */
function readsCredential({ name, expression, path }: ValuePosition): boolean {
  const isNamed = path.length > 1 && suggestsCredential(name);
  return (expression.kind === "template" ? expression.parts : [expression]).some((part) => {
    if (part.kind === "splat") return isGenerated(part.target);
    if (part.kind !== "get" || isPlainSetting(part) || HASH.test(part.name)) return false;
    return isNamed || isGenerated(part) || suggestsCredential(part.name) || mayNameKey(part.name);
  });
}

function isCredential(source: Source, labels: readonly string[], schema: Schema): boolean {
  const keys = source.trail.flatMap(({ name, key }) => name ?? key ?? []);
  const attribute = source.kind === "block" || source.kind === "input" ? lastName(source.path) : "";
  const names = [...labels, ...keys, lastName(source.position), attribute].filter(suggestsCredential);
  if (source.kind === "literal") return isWrittenCredential(source, names);
  // A function's operands are sources of their own. One that reads a file has only the file's path.
  if (source.kind === "call" && !source.site.expression.name.startsWith("file")) return false;
  const isRandom = source.kind === "block" && typeOf(source.block).startsWith("random_");
  const ownName = attribute || (keys.at(-1) ?? "");
  if (HASH.test(ownName) || (!isRandom && namesSetting(ownName))) return false;
  const isMasked = source.isMarked || (source.kind === "block" && isMaskedAt(source.block, source.path, schema));
  return isMasked || isRandom || names.length > 0;
}

/** The text around an interpolation is no secret, whatever the whole is called. */
function isWrittenCredential(
  { site: { expression }, position }: Source & { kind: "literal" },
  names: readonly string[],
): boolean {
  if (expression.kind !== "string") return false;
  if (secretsWrittenIn(expression.value).some(({ strength }) => strength !== "faint")) return true;
  if (expression.form === "text" || namesSetting(lastName(position))) return false;
  return ["", ...names].some((name) => isEvident(name, expression.value, true));
}

/** The URL of a webhook is all that it takes to post to one. */
function suggestsCredential(name: string): boolean {
  return isNameOfCredential(name) || mentionsSecret(name) || /webhook(?:_?url)?$/i.test(name);
}
