// Helm takes a record one field at a time, so the name of `extraEnv[0].value` is in another setting, `extraEnv[0].name`.
import { isNamedLikeCredential } from "./masked-names";

/** Without this, a text has such a setting only beside a credential's name. */
export const SETTING_SIGN = /\]\.value/;
const ENVIRONMENT_VALUE = /env\w{0,40}\[\d+\]\.value$/i;
const FARTHEST = 32;
const NEAREST_FIRST = Array.from({ length: FARTHEST }, (_, at) => [-at - 1, at + 1]).flat();

/** A field of the item at an index, in a list of `{ name, value }`. */
export type FieldAt = (index: number, key: "name" | "value") => string | undefined;

/** The credential's name that another item of the list gives to this one's value. */
export function labelOfSetting(index: number, fieldAt: FieldAt): string | undefined {
  return labelOfPath(fieldAt(index, "name") ?? "", (path) => {
    const distance = NEAREST_FIRST.find((step) => fieldAt(index + step, "name") === path);
    return distance === undefined ? undefined : fieldAt(index + distance, "value");
  });
}

/** An environment variable whose name can't be found may be any, as when plan text leaves out what is unchanged. */
export function labelOfPath(path: string, settingAt: (path: string) => string | undefined): string | undefined {
  if (!path.endsWith(".value")) return undefined;
  const name = settingAt(path.replace(/value$/, "name"));
  if (!name) return ENVIRONMENT_VALUE.test(path) ? "secret_value" : undefined;
  return isNamedLikeCredential(name) ? name : undefined;
}
