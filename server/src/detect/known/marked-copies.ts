// The marked values that are credentials. Many are not: providers mark every parameter's value, and whole sets.
import { parseAddress } from "../../base/address";
import { lastName } from "../../base/path";
import { oncePer } from "../../base/query";
import { evaluate } from "../../eval/evaluate";
import type { Schema } from "../../facts/schema";
import type { Config } from "../../modules/config";
import type { MarkedSecret, PlanDocument } from "../../plan/model";
import { type Copy, type Leaf, Masker } from "../../value/masker";
import { isEvident } from "../classify";
import { carriesMark } from "../flows/secret-flows";
import { taintsOf } from "../flows/taint";
import { isSecretName } from "../names";
import { evidentCredentialsIn } from "../scan";
import { isDeclaredPlain } from "../written/sinks";

/** Where a text repeats a credential that one of the documents marks. */
export function markedCopiesIn(text: string, documents: readonly PlanDocument[]): Copy<MarkedSecret>[] {
  return documents.flatMap((document) =>
    document.secrets.length === 0
      ? []
      : maskerOf(document)
          .copiesIn(text)
          .filter(({ mayBeChance }) => !mayBeChance),
  );
}

const maskerOf = oncePer(({ secrets }: PlanDocument): Masker<MarkedSecret> => {
  const masker = new Masker<MarkedSecret>(credentialsOf);
  for (const secret of secrets) masker.add(secret.value, lastName(secret.path) || secret.address, secret);
  return masker;
});

/** Whether a marked value holds a credential by its look too, and not only by its mark. */
export function holdsCredential({ value, path, address }: MarkedSecret): boolean {
  const masker = new Masker<true>(credentialsOf);
  masker.add(value, lastName(path) || address, true);
  return masker.longest > 0;
}

function credentialsOf({ text, name }: Leaf): string[] {
  const inner = evidentCredentialsIn(text).map(({ start, end }) => text.slice(start, end));
  return isEvident(name, text, true) ? [text, ...inner] : inner;
}

/** A marked place that only stores what is public anyway, such as another resource's id. */
export function holdsPublicValue({ address, path }: MarkedSecret, code: Config, schema: Schema): boolean {
  const parsed = parseAddress(address);
  const block = parsed && code.find(parsed);
  if (!block || isSecretName(lastName(path))) return false;
  const taints = taintsOf(evaluate(block, path));
  const isPublic = taints.every(
    (taint) =>
      taint.kind === "block" && !isSecretName(lastName(taint.path)) && !carriesMark(taint, schema) && !taint.unmarking,
  );
  return isDeclaredPlain(block) || (taints.length > 0 && isPublic);
}
