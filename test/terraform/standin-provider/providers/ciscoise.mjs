// A refresh loses most fields of a condition's children, and a rule that takes a rank pushes the others down.
import { randomUUID } from "node:crypto";
import { hex } from "../lib/made-up.mjs";
import { block, computed, optional, STRINGS } from "../lib/schema.mjs";

const LOST = ["id", "dictionary_name", "attribute_name", "operator", "attribute_value"];
const strings = (...names) => Object.fromEntries(names.map((name) => [name, optional("string")]));
const ownId = optional("string", { computed: true, generate: () => "" });
const comparison = strings("condition_type", "is_negate", ...LOST);
const ruleOf = (object) => object.parameters[0].rule[0];

/** Writes to stderr, which Terraform copies into its debug log. */
function traceRequest({ base_url, username, password, debug }, path, body) {
  if (debug !== "true") return;
  const lines = [
    "[DEBUG] [RESTY] ",
    "=".repeat(78),
    "~~~ REQUEST ~~~",
    `GET  ${path}  HTTP/1.1`,
    `HOST   : ${new URL(base_url).host}`,
    "HEADERS:",
    "\tAccept: application/json",
    `\tAuthorization: Basic ${globalThis.btoa(`${username}:${password}`)}`,
    "BODY   :",
    "***** NO CONTENT *****",
    "-".repeat(78),
    "~~~ RESPONSE ~~~",
    "STATUS       : 200 ",
    "HEADERS      :",
    "\tContent-Type: application/json",
    `\tSet-Cookie: APPSESSIONID=${hex(32).toUpperCase()}; Path=/api; Secure; HttpOnly`,
    `\tX-Request-Id: ${randomUUID()}`,
    "BODY         :",
    JSON.stringify(body, null, 3),
    "=".repeat(78),
  ];
  console.error(
    JSON.stringify({
      "@level": "info",
      "@timestamp": new Date().toISOString().replace("Z", "000Z"),
      "@message": lines.join("\n"),
    }),
  );
}

const rules = (kind, parameters) => ({
  schema: {
    id: ownId,
    item: computed([
      "list",
      ["object", { rule: ["list", ["object", { id: "string", name: "string", rank: "number", state: "string" }]] }],
    ]),
    parameters: block(
      {
        id: ownId,
        policy_id: optional("string"),
        ...parameters,
        rule: block({
          id: ownId,
          ...strings("name", "default", "state"),
          hit_counts: optional("number", { computed: true, generate: () => 0 }),
          rank: optional("number", { computed: true, generate: () => 0 }),
          condition: block({ ...comparison, children: block(comparison) }),
        }),
      },
      { min: 1, max: 1 },
    ),
  },
  write(object, { prior, others }) {
    const [own, rule] = [object.parameters[0], ruleOf(object)];
    if (!prior) {
      own.id = rule.id = randomUUID();
      object.id = `id:=${rule.id}\\name:=${rule.name}\\policy_id:=${own.policy_id}`;
    }
    const neighbours = others.filter((other) => other.parameters[0].policy_id === own.policy_id).map(ruleOf);
    let taken = rule.rank;
    for (const neighbour of neighbours.sort((a, b) => a.rank - b.rank))
      if (neighbour.rank === taken) neighbour.rank = ++taken;
    object.item = itemOf(rule);
  },
  read(object, settings) {
    const rule = ruleOf(object);
    object.item = itemOf(rule);
    traceRequest(
      settings,
      `/api/v1/policy/network-access/policy-set/${object.parameters[0].policy_id}/${kind}/${rule.id}`,
      { response: object.item[0] },
    );
    for (const child of rule.condition.flatMap((condition) => condition.children))
      for (const name of LOST) child[name] = "";
  },
});

const itemOf = ({ id, name, rank, state }) => [{ rule: [{ id, name, rank, state }] }];

const policySet = {
  schema: {
    id: ownId,
    item: computed(["list", ["object", { id: "string", name: "string" }]], (set) => [
      { id: randomUUID(), name: set.parameters[0].name },
    ]),
    parameters: block(strings("name", "description", "service_name", "state"), { min: 1, max: 1 }),
  },
  write(set) {
    set.id ||= `id:=${set.item[0].id}\\name:=${set.item[0].name}`;
  },
};

export const ciscoise = {
  sdk: "legacy",
  schema: {
    ...strings("base_url", "username", "ssl_verify", "debug"),
    password: optional("string", { sensitive: true }),
  },
  resources: {
    ciscoise_network_access_policy_set: policySet,
    ciscoise_network_access_authorization_rules: rules("authorization", {
      profile: optional(STRINGS),
      security_group: optional("string"),
    }),
    ciscoise_network_access_authentication_rules: rules(
      "authentication",
      strings("identity_source_name", "if_auth_fail", "if_user_not_found"),
    ),
  },
};
