// Many providers store a policy or any other JSON in a spelling of their own, whichever layout the code gives it.
import { decodeJson, encodeJson } from "../value/json";
import { asString, type Value } from "../value/value";

/** Whether a plan shows the JSON that the code writes, but compact and with its keys in order. */
export function isNormalised(written: Value, shown: Value): boolean {
  return asString(written) !== asString(shown) && isNormalFormOf(written, shown);
}

export function isNormalForm(shown: Value): boolean {
  return isNormalFormOf(shown, shown);
}

function isNormalFormOf(written: Value, shown: Value): boolean {
  const document = decodeJson(written);
  return document !== undefined && encodeJson(document) === asString(shown);
}
