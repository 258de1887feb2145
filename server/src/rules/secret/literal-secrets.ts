import { classify } from "../../detect/classify";
import { encodesCountedBytes, isSample } from "../../detect/forms/token-samples";
import { isSelfEvident } from "../../detect/written/assets";
import { type LiteralSecret, secretText } from "../../detect/written/literals";
import { isStockPassword } from "../../detect/written/weak-passwords";
import type { Context, SampleKind } from "../rule";

const SHORTEST_GENERATED = 16;
/** Letters alone, or the noun with a counter. */
const STAND_IN_LOGIN = /^(?:[a-z_ -]+|(?:my)?(?:pass(?:word)?|secret)[_-]?\d+!?)$/i;

/** Whether it gets a finding. Any other is only masked. */
export function isReported(secret: LiteralSecret, context: Context): boolean {
  const { path } = secret.holder.file;
  const kind = context.sampleKindOf(path);
  if (secret.credential.strength === "faint" || (kind && isDummyIn(kind, secret))) return false;
  return context.wouldGitTrack(path);
}

function isDummyIn(kind: SampleKind, secret: LiteralSecret): boolean {
  const value = secretText(secret);
  switch (kind) {
    case "example":
      // A resource gets the password that the example gives it. A login works only once the reader has put in their own.
      return secret.isLogin === true && STAND_IN_LOGIN.test(value) && !isGenerated(value);
    case "test-data":
      return !isSelfEvident(secret.credential, value) && !isGenerated(value);
    case "manual":
      // Its authors generate passwords to print them.
      return !isSelfEvident(secret.credential, value);
  }
}

/** What a program made may have been pasted from a real account. */
function isGenerated(value: string): boolean {
  if (isStockPassword(value)) return false;
  return (
    value.length >= SHORTEST_GENERATED &&
    classify(value) === "random" &&
    !isSample(value) &&
    !encodesCountedBytes(value)
  );
}
