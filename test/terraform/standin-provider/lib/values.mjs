// Terraform's values as plain JavaScript, with one symbol for "known after apply".
import { decode, encode, ExtensionCodec } from "@msgpack/msgpack";

export const UNKNOWN = Symbol("unknown");

const extensionCodec = new ExtensionCodec();
const [PLAIN_UNKNOWN, REFINED_UNKNOWN] = [0, 12];
extensionCodec.register({
  type: PLAIN_UNKNOWN,
  encode: (value) => (value === UNKNOWN ? Uint8Array.of(0) : null),
  decode: () => UNKNOWN,
});
extensionCodec.register({ type: REFINED_UNKNOWN, encode: () => null, decode: () => UNKNOWN });

export const fromWire = (value) => decode(value.msgpack, { extensionCodec });
export const toWire = (fields, value) => ({
  msgpack: encode(
    rebuild(fields, value, [], (_, inner) => inner),
    { extensionCodec },
  ),
});

/** What the legacy SDK cannot tell from null. */
export const isZero = (value) => !value || (typeof value === "object" && Object.keys(value).length === 0);

/**
 * Copies an object field by field, innermost first, and fills in what the schema has and it lacks.
 * `visit(field, value, beside, path)` gives each new value; `beside` holds the peers' values at that path.
 */
export function rebuild(fields, object, peers, visit, path = []) {
  if (object === null || object === UNKNOWN) return object;
  const entries = Object.entries(fields).map(([name, field]) => {
    const beside = peers.map((peer) => peer?.[name] ?? null);
    const here = [...path, name];
    let value = object[name] ?? (field.block ? [] : null);
    if (field.nesting === "single") value = rebuild(field.fields, value, beside, visit, here);
    else if (field.fields && Array.isArray(value)) {
      value = value.map((item, index) =>
        rebuild(
          field.fields,
          item,
          beside.map((peer) => peer?.[index]),
          visit,
          [...here, index],
        ),
      );
    }
    return [name, visit(field, value, beside, here)];
  });
  return Object.fromEntries(entries);
}
