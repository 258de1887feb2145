// A data source for a stored secret. Its value follows from its name, so that a plan repeats with no API.
import { Buffer } from "node:buffer";
import { idOf } from "./made-up.mjs";
import { computed, required } from "./schema.mjs";

export const storedSecret = (moreFields) => ({
  schema: {
    id: computed("string"),
    name: required("string"),
    value: computed("string", undefined, { sensitive: true }),
    ...moreFields,
  },
  read: (config) => ({
    ...config,
    id: config.name,
    value: Buffer.from(idOf(config.name), "hex").toString("base64url"),
  }),
});
