// An update with token_update revokes the admin token and issues another, though the plan shows it unchanged.
import { hex } from "../lib/made-up.mjs";
import { computed, optional, required } from "../lib/schema.mjs";
import { ApiError } from "../lib/server.mjs";

const secret = { sensitive: true };
const id = (generate) => computed("string", generate, { optional: true });

const bootstrap = {
  schema: {
    id: id(() => `user-${hex(5)}`),
    initial_password: optional("string", secret),
    password: optional("string", secret),
    current_password: computed("string", undefined, secret),
    telemetry: optional("bool", { default: false }),
    token_ttl: optional("number", { default: 0 }),
    token_update: optional("bool", { default: false }),
    token: computed("string", undefined, secret),
    token_id: computed("string"),
    url: computed("string"),
    user: computed("string", () => "admin"),
  },
  write(admin, { prior, settings }) {
    Object.assign(admin, { url: settings.api_url, current_password: admin.password });
    if (!prior || admin.token_update) Object.assign(admin, { token_id: `token-${hex(5)}`, token: `madeup-${hex(28)}` });
  },
  // Set "expired": true on the object in the API's memory to let its token run out.
  read(admin) {
    admin.token_update = Boolean(admin.expired);
  },
};

export const rancher2 = {
  sdk: "legacy",
  schema: {
    api_url: optional("string"),
    bootstrap: optional("bool"),
    insecure: optional("bool"),
    token_key: optional("string", secret),
  },
  logIn({ token_key }, memory) {
    const expired = Object.values(memory.rancher2_bootstrap ?? {}).some(
      (admin) => admin.expired && admin.token === token_key,
    );
    if (expired) throw new ApiError("Bad response statusCode [401]. Status [401 Unauthorized].");
  },
  resources: {
    rancher2_bootstrap: bootstrap,
    rancher2_setting: {
      schema: { id: id((self) => self.name), name: required("string", { forceNew: true }), value: required("string") },
    },
  },
};
