// Whether a field holds what a secret store stores.
import { addTo } from "../../base/collections";
import { once } from "../../base/query";
import {
  LOGGED_PATCH,
  type Payload,
  PAYLOAD_POINTER,
  PAYLOAD_SHAPES,
  type PayloadShape,
  PLAIN_KIND,
} from "../../facts/secret-stores";
import type { Cover } from "./covers";
import type { Message } from "./exchanges";
import { type Site, wordBeside } from "./site";

const shapesByName = once(() => {
  const shapes = new Map<string, PayloadShape[]>();
  for (const shape of PAYLOAD_SHAPES) for (const name of shape.names) addTo(shapes, name, shape);
  return shapes;
});

/** A payload is never deep in its body. */
const DEEPEST_PAYLOAD = 6;
const ANNOUNCEMENT_SIZE = 300;

/** `messageOf` gives the HTTP message that the field is in. */
export function payloadCoverOf(site: Site, messageOf: () => Message | undefined): Cover | undefined {
  const { name } = site.field;
  if (name === "") return undefined;
  const shape = shapesByName()
    .get(name.toLowerCase())
    ?.find((other) => fits(other, site));
  if (shape) return messageOf()?.isAboutSettings && name === "data" ? undefined : coverOf(shape, name, "name");
  const call = site.outer && callOf(site, messageOf());
  return call && coverOf(call, name, "key");
}

function coverOf({ what, mayBePlain }: Payload, name: string, through: Cover["through"]): Cover {
  return { name, payload: what, through: mayBePlain ? "guess" : through };
}

function callOf(site: Site, message: Message | undefined): Payload | undefined {
  if (site.field.name === "value" && isPatchOfPayload(site)) return message?.calls[0] ?? loggedPatchOf(site, message);
  if (!message || message.calls.length === 0) return undefined;
  // Azure's `value` is a secret if it is a string, and a page of results if it is a list.
  if (message.side === "response" && site.field.name === "value" && site.field.kind === "group") return undefined;
  const path = pathInBody(site);
  const call = path === undefined ? undefined : message.calls.find((other) => other[message.side]?.test(path));
  return call && !PLAIN_KIND.test(kindAround(site)) ? call : undefined;
}

function fits({ within, beside, kind }: PayloadShape, site: Site): boolean {
  if (within && !within.test(site.group.name || (site.outer?.group.name ?? ""))) return false;
  if (kind && !kind.test(kindAround(site))) return false;
  if (!beside) return true;
  const [name, value] = beside;
  const word = wordBeside(site, (other) => name.test(other));
  return word !== undefined && (value?.test(word) ?? true);
}

/** The items of a list have no kind of their own. */
function kindAround(site: Site): string {
  const own = wordBeside(site, (name) => name === "kind" || name === "Kind") || site.group.type;
  const list = site.outer?.outer;
  return own || (list?.field.name === "items" ? kindAround(list) : "");
}

function isPatchOfPayload(site: Site): boolean {
  return PAYLOAD_POINTER.test(wordBeside(site, (name) => name === "path") ?? "");
}

/** Outside an HTTP message, only the words before a patch can say that it is no Secret's. */
function loggedPatchOf({ text, outer }: Site, message: Message | undefined): Payload | undefined {
  const start = outer?.group.start ?? 0;
  const before = text.slice(Math.max(0, start - ANNOUNCEMENT_SIZE), start);
  const line = before.slice(before.lastIndexOf("\n") + 1);
  return LOGGED_PATCH.sign.test(line) || (!message && !LOGGED_PATCH.unless?.test(line)) ? LOGGED_PATCH : undefined;
}

/** A body is JSON. A line of `TF_LOG=json` is JSON too, and only holds one. */
function pathInBody(site: Site): string | undefined {
  if (site.text[site.field.from] !== '"') return undefined;
  const names: string[] = [];
  let at = site;
  for (; at.outer?.field.kind === "group" && at.group.closer.length === 1; at = at.outer) {
    if (names.length > DEEPEST_PAYLOAD || at.group.members[0]?.name.startsWith("@")) break;
    if (at.field.name !== "") names.unshift(at.field.name);
  }
  return names.length === 0 ? undefined : names.join(".");
}
