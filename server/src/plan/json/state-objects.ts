// The objects of a state that may hold a secret which nothing in the file marks. Each stays text until it is asked for.
import type { Value } from "../../value/value";
import { MEGABYTE } from "../limits";
import type { StateObject } from "../model";
import { detach, type Fragment, parseKept } from "./fragment";
import { toValue } from "./masks";
import { field, itemsOf, stringField } from "./plain";

/** Only a schema tells of a secret with an ordinary name, and none is at hand here. So the first are all kept. */
const MOST_KEPT_UNSEEN = 4 * MEGABYTE;
/** A key, a pair's name or a script's variable that may be a credential's, and then a value. It errs towards a match. */
const MAY_NAME_SECRET =
  /(?:pass|pw|secret|token|key|cred|auth|psk|pin|otp|cookie|dsn|bearer|jwt|salt|pepper|kubeconfig|conn\w*str)[\w-]{0,40}(?<!id|arn|name|type)(?:\\*"\s*(?::\s*(?:\\*"[^"]|\[\s*[^\s\]]|\{\s*[^\s}]|[1-9])|,\s*\\*"value)|=|: )/i;
const TYPE = /"type":\s*"([\w-]+)"/;
const LABEL = /"name":\s*"([^"]*)"/;

export class StateObjects {
  readonly all: StateObject[] = [];
  #seen = 0;

  /** One of the `resources` of a `.tfstate` file, or of what `show -json` prints. */
  add(fragment: Fragment): void {
    this.#seen += fragment.text.length;
    const hasTellingName = MAY_NAME_SECRET.test(fragment.text) || fragment.text.includes('"random_');
    if (!hasTellingName && this.#seen > MOST_KEPT_UNSEEN) return;
    const { text } = detach(fragment);
    const type = `${/"mode":\s*"data"/.test(text.slice(0, 1000)) ? "data." : ""}${TYPE.exec(text)?.[1] ?? ""}`;
    this.all.push({ type, label: LABEL.exec(text)?.[1] ?? "", hasTellingName, instances: () => instancesIn(text) });
  }
}

function instancesIn(text: string): Value[] {
  const resource = parseKept(text);
  if (stringField(resource, "address") !== undefined) return [toValue(field(resource, "values"))];
  return itemsOf(field(resource, "instances")).map((instance) => toValue(field(instance, "attributes")));
}
