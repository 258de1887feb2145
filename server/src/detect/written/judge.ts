// What one literal holds, judged by its own form and by the place that it stands in or goes to.
import { STORE_TYPES } from "../../facts/references";
import type { Expression } from "../../syntax/syntax";
import { classify, isAboutSecret, type Strength, strengthOf } from "../classify";
import type { Credential } from "../credential";
import { UUID } from "../randomness";
import type { LiteralSecret } from "./literals";
import { isKeyId, isOfAppRole } from "./logins";
import type { ValuePosition } from "./value-positions";
import { hasOtherSense, isWeakPasswordAt } from "./weak-passwords";

/** A collection that says its values are names outranks the key of one of them. */
const OF_NAMES = /(?:names|_ids|arns|paths|refs)$/i;

export type Judged = Pick<LiteralSecret, "credential" | "isEmbedded">;

/** `name` and `isSensitive` are of the place. `embedded` is what the literal holds by its form. */
export function judge(
  valuePosition: ValuePosition,
  name: string,
  isSensitive: boolean,
  embedded: readonly Credential[],
): Judged[] {
  const { expression } = valuePosition;
  const { start, end } = expression;
  const [first] = embedded;
  if (first && isAllOf(expression, first)) return [{ credential: { ...first, start, end }, isEmbedded: false }];
  if (first) return embedded.map((credential) => ({ credential, isEmbedded: true }));
  const strength = strengthAt(valuePosition, name, isSensitive);
  return strength ? [{ credential: { start, end, what: "a secret", strength, name }, isEmbedded: false }] : [];
}

/** Under a key such as `secrets`, plain words are more often the names of secrets than their values. */
export function isInSecretCompany({ isDeclaredSecret, expression }: ValuePosition): boolean {
  return isDeclaredSecret && expression.kind === "string" && ["mixed", "random"].includes(classify(expression.value));
}

/** Only what a mark protects is worth masking on a faint sign: an unmarked one is mostly a name that must be read. */
function strengthAt(valuePosition: ValuePosition, name: string, isSensitive: boolean): Strength | undefined {
  if (valuePosition.expression.kind !== "string") return undefined;
  const strength = strengthOf(
    isOfAppRole(valuePosition) ? "role_secret_id" : name,
    valuePosition.expression.value,
    isSensitive,
  );
  if (strength && (isKeyId(valuePosition) || isTypedAsPointer(valuePosition))) return "faint";
  if (strength && !isSensitive && namesAction(name, valuePosition.expression.value)) return "faint";
  if (
    strength &&
    !isSensitive &&
    OF_NAMES.test(valuePosition.parent) &&
    classify(valuePosition.expression.value) === "words"
  )
    return "faint";
  if (strength && (strength !== "faint" || isSensitive)) return strength;
  return isWeakPasswordAt(valuePosition, name) ? "likely" : undefined;
}

/** A `type` beside the value says that it names an entry of a store. */
function isTypedAsPointer({ siblings }: ValuePosition): boolean {
  return siblings.some(({ key, value }) => key === "type" && value.kind === "string" && STORE_TYPES.has(value.value));
}

/** `reset_password` is something that one does, and its value is the id or the name of that. */
function namesAction(name: string, value: string): boolean {
  return hasOtherSense(name) && (UUID.test(value) || isAboutSecret(name, value));
}

function isAllOf(expression: Expression, { start, end }: Credential): boolean {
  if (expression.kind !== "string") return false;
  return end - start === expression.value.trim().length || /^\s*-----BEGIN [^]*-----\s*$/.test(expression.value);
}
