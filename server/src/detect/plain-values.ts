// Values that are no secret, though they stand under a credential's name.
import { isResourceId } from "../facts/references";
import { isNamedLikeCredential, isNameOfCredential } from "./masked-names";

const SETTING = /^(?:null|none|true|false|yes|no|on|off|(?:en|dis)abled|required|optional|auto|all|)$/i;
/** A constant of an API, a count, a route, or a URL of plain words. */
const CHOICE =
  /^(?:[A-Z]+(?:_[A-Z]+)+|\d{1,3}|[A-Z]+ \/[\w/{}+.-]*|\$default|https:\/\/[a-z\d.-]+(?:\/[a-z._]{1,16}\d?)*\/?)$/;

/** As `route_key`, `token_url` and `password_reuse_prevention` do. `authorization` is as often a method's name. */
function onlyBordersOnCredential(name: string): boolean {
  return name === "authorization" || (isNamedLikeCredential(name) && !isNameOfCredential(name));
}

/** A switch, or the id of an object. A password may look like a short id, so under its own name only a path will do. */
export function isPlainlyPublic(text: string, name: string): boolean {
  if (SETTING.test(text) || (CHOICE.test(text) && onlyBordersOnCredential(name))) return true;
  return isResourceId(text) && /^\S+$/.test(text) && (/[:/].+[:/]/.test(text) || !isNameOfCredential(name));
}
