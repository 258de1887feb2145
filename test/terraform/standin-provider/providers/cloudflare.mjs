// A token's permission groups come back in the API's own order, and the schema holds them as a list.
import { hex, idOf, now } from "../lib/made-up.mjs";
import { computed, object, objects, optional, required, STRING_MAP, STRINGS } from "../lib/schema.mjs";

const groupsIn = (scope, names) => names.map((name) => ({ id: idOf(name), name, scopes: [scope] }));
const GROUPS = [
  ...groupsIn("com.cloudflare.api.account.zone", [
    "Zone Read",
    "Zone Settings Write",
    "Analytics Read",
    "DNS Read",
    "DNS Write",
    "Cache Purge",
    "Workers Routes Write",
  ]),
  ...groupsIn("com.cloudflare.api.account", [
    "Account Settings Read",
    "Workers Scripts Write",
    "Workers KV Storage Write",
  ]),
];
const positionOf = ({ id }) => GROUPS.findIndex((group) => group.id === id);

const apiToken = {
  schema: {
    id: computed("string", () => hex(32), { stable: true }),
    name: required("string"),
    status: optional("string"),
    expires_on: optional("string"),
    not_before: optional("string"),
    condition: optional(
      object({ request_ip: optional(object({ in: optional(STRINGS), not_in: optional(STRINGS) })) }),
      { computed: true },
    ),
    issued_on: computed("string", now),
    modified_on: computed("string", now),
    last_used_on: computed("string"),
    value: computed("string", () => `madeup-${hex(24)}`, { sensitive: true }),
    policies: required(
      objects({
        id: computed("string", () => hex(32)),
        effect: required("string"),
        resources: required(STRING_MAP),
        permission_groups: required(objects({ id: required("string"), name: computed("string") })),
      }),
    ),
  },
  write(token) {
    for (const group of token.policies.flatMap((policy) => policy.permission_groups))
      group.name = GROUPS[positionOf(group)]?.name ?? null;
  },
  read(token) {
    for (const policy of token.policies) policy.permission_groups.sort((a, b) => positionOf(a) - positionOf(b));
  },
};

export const cloudflare = {
  schema: {
    email: optional("string"),
    api_key: optional("string", { sensitive: true }),
    api_token: optional("string", { sensitive: true }),
  },
  resources: { cloudflare_api_token: apiToken },
  data: {
    cloudflare_api_token_permission_groups_list: {
      schema: {
        result: computed(objects({ id: computed("string"), name: computed("string"), scopes: computed(STRINGS) })),
      },
      read: () => ({ result: GROUPS }),
    },
  },
};
