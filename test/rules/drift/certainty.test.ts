// Noise is certain only when nobody can have meant the difference.
import { describe, expect, test } from "vitest";
import { VALUE_FACTS } from "../../../server/src/facts/value-facts";
import { check } from "../../support/engine";
import { update } from "../../support/plan";

const verdictOf = ({ report }) =>
  report.plan.changes[0].attributes.map(({ cause, confidence }) => `${cause} ${confidence}`).join();

/** The code asks for what was applied, and the refresh gave something else. */
function afterRefresh(attribute, written, remote, options?, others = {}) {
  const [type, name] = attribute.split(".");
  return check("", [update(`${type}.t`, { [name]: [written, remote, written], ...others })], options);
}

const policy = (...actions) => JSON.stringify({ Statement: [{ Effect: "Allow", Action: actions }] });
const azureId = (group) => `/subscriptions/0b7e4d21-6c93-4a58-bf10-e2d5a9c7834f/resourceGroups/${group}`;

test.each([
  ["acme_balancer.zones_by_weight", ["b", "a", "c"], ["a", "b", "c"], "reordered"],
  ["acme_team.members", ["b", "a"], ["a", "b"], "reordered"],
  ["acme_hook.body", '{"events":["b","a"]}', '{"events":["a","b"]}', "reordered"],
  ["acme_role.policy", policy("b", "a"), policy("a", "b"), "reordered"],
  ["aws_iam_policy.policy", '{"Statement":[],"tags":["b","a"]}', '{"Statement":[],"tags":["a","b"]}', "reordered"],
  ["acme_device.pwd", "Harbor-Lantern", "harbor-lantern", "equivalent"],
  ["acme_runner.script", "make\nmake test\n", "make\r\nmake test\r\n", "equivalent"],
  ["aws_instance.user_data", "#!/bin/sh\nrun\n", "\n#!/bin/sh\nrun\n", "equivalent"],
  ["acme_file.content", '{"a":1}', '{ "a": 1 }', "equivalent"],
  ["acme_file.content", "a:\n  # why\n  b: c\n", "a:\n  b: c\n", "equivalent"],
  ["acme_check.interval", "60m", "1h", "equivalent"],
  ["acme_check.muted", [], null, "equivalent"],
  ["cloudflare_dns_record.content", "a.example.net.", "a.example.net", "equivalent"],
  ["azurerm_thing.client_id", "Web", "web", "equivalent"],
  ["acme_source.password", "tundra-4471", null, "not-read-back"],
])("%s: %j as %j may be an outside edit, until it comes back after an apply", async (at, written, remote, rule) => {
  const checked = await afterRefresh(at, written, remote);
  expect(verdictOf(checked)).toBe(`drift/${rule} likely`);
  expect(checked.messages[0]).toMatch(/unless someone [\w ]+ outside Terraform\./);
  expect(checked.report.plan.changes[0].isNoise).toBe(false);
  expect(verdictOf(await afterRefresh(at, written, remote, { afterApply: true }))).toBe(`drift/${rule} certain`);
});

describe("a sourced fact", () => {
  test.each([
    ["aws_iam_policy.policy", policy("a"), '{ "Statement": { "Action": "a", "Effect": "Allow" } }', "equivalent"],
    ["aws_sqs_queue_policy.policy", `${policy("a")}\n`, policy("a"), "equivalent"],
    ["aws_iam_role.assume_role_policy", policy("b", "a"), policy("a", "b"), "reordered"],
    ["datadog_dashboard_json.dashboard", '{"notify_list":["b","a"]}', '{"notify_list":["a","b"]}', "reordered"],
    ["azurerm_subnet.network_id", azureId("Shop"), azureId("SHOP"), "equivalent"],
    ["github_membership.username", "octocat", "OctoCat", "equivalent"],
    ["vault_jwt_auth_backend_role.token_policies", ["Ops", "dev"], ["dev", "ops"], "equivalent"],
    ["vault_pki_secret_backend_role.ttl", "1h", "3600", "equivalent"],
  ])("makes %s certain: %j as %j", async (at, written, remote, rule) => {
    expect(verdictOf(await afterRefresh(at, written, remote))).toBe(`drift/${rule} certain`);
  });

  test("may hold for one type of record only", async () => {
    const verdictFor = async (type) =>
      verdictOf(
        await afterRefresh("cloudflare_dns_record.content", "a.example.", "a.example", {}, { type: [type, type] }),
      );
    expect(await verdictFor("CNAME")).toBe("drift/equivalent certain");
    expect(await verdictFor("TXT")).toBe("drift/equivalent likely");
  });

  test("doesn't show that a diff comes back, where the author may have made it", async () => {
    const checked = await check("", [update("aws_iam_policy.t", { policy: [policy("b", "a"), policy("a", "b")] })]);
    expect(verdictOf(checked)).toBe("drift/reordered likely");
    expect(checked.messages[0]).toContain("unless you reordered them yourself.");
  });

  test.each([
    ["aws_ssm_parameter.insecure_value", '{"beta":true,"limit":5}', '{\n  "limit": 5,\n  "beta": true\n}'],
    ["aws_ssm_parameter.value", '{"regions":["b","a"]}', '{"regions":["a","b"]}'],
    ["aws_s3_object.content", '{"version":1.0}', '{"version":1}'],
    ["github_repository_file.content", "jobs:\n  # two approvals\n  deploy: manual\n", "jobs:\n  deploy: manual\n"],
    ["kubernetes_config_map.data", { "app.json": '{"a":1}' }, { "app.json": '{ "a": 1 }' }],
  ])("says that %s is stored byte for byte", async (at, written, remote) => {
    expect(verdictOf(await afterRefresh(at, written, remote))).toBe("drift/external-change certain");
  });

  test("has a source", () => {
    expect(VALUE_FACTS.filter(({ source }) => !/^https:\/\/\S+$/.test(source))).toEqual([]);
  });
});

test("a known bug proves a lost value only in a pinned version, and only for what it loses", async () => {
  const type = "ciscoise_network_access_authorization_rules";
  const sideWith = (children) => [{ rule: [{ condition: [{ children }] }] }];
  const verdictFor = async (version, remote) => {
    const lock = `provider "registry.terraform.io/ciscoise/ciscoise" {\n  version = "${version}"\n}\n`;
    const parameters = [[{ id: "a" }], remote, [{ id: "a" }]].map(sideWith);
    return verdictOf(
      await check(version ? { ".terraform.lock.hcl": lock } : {}, [update(`${type}.t`, { parameters })]),
    );
  };
  expect(await verdictFor("0.6.14", [{ id: "" }])).toBe("drift/not-read-back certain");
  expect(await verdictFor("0.6.14", [])).toBe("drift/not-read-back likely");
  expect(await verdictFor(undefined, [{ id: "" }])).toBe("drift/not-read-back likely");
});

const yaml = (one, other) => [`name: api\nv: ${one}\n`, `name: api\nv: ${other}\n`];

test.each([
  yaml("3.10", "3.1"),
  yaml("1.0", "1"),
  yaml(".inf", "null"),
  yaml(".inf", ".nan"),
  yaml("010", "8"),
  yaml("1:30", "90"),
  yaml("1_000", "1000"),
  yaml("no", "false"),
  yaml("0o7", '"0o7"'),
  yaml("1e3", '"1e3"'),
  yaml("null", '"null"'),
  yaml("2031-05-01", '"2031-05-01T00:00:00.000Z"'),
  yaml("9007199254740993", "9007199254740992"),
  yaml("0.10000000000000001", "0.1"),
  yaml("!!set {a}", "!!set {b}"),
  yaml("{1: a}", '{"1": a}'),
  yaml("|\n  a", "|-\n  a"),
  yaml("1\nv: 2", "2"),
  ['{"effect":"allow","effect":"deny"}', '{"effect":"deny","effect":"allow"}'],
  ['{"a":[{"b":1,"\\u0062":2}]}', '{"a":[{"b":2,"b":1}]}'],
  ['{"roles":["a","b"],"roles":["c"]}', '{"roles":["c"],"roles":["b","a"]}'],
  ['{"n":0.10000000000000001}', '{"n":0.1}'],
  ["0.1ms", "0.2ms"],
  ["9007199254740993s", "9007199254740992s"],
  ["500M", "500m"],
])("%j and %j are two values, even after an apply", async (written, remote) => {
  expect(verdictOf(await afterRefresh("acme_job.spec", written, remote))).toBe("drift/external-change certain");
  expect(verdictOf(await afterRefresh("acme_job.spec", written, remote, { afterApply: true }))).toBe(
    "drift/overridden certain",
  );
});

test.each([
  yaml("~", "null"),
  yaml("True", "true"),
  yaml("'a b'", "a b"),
  yaml("&x {a: 1}\nw: {<<: *x}", "{a: 1}\nw: {a: 1}"),
  yaml("1\n---\n", " 1\n---\n"),
])("%j and %j are one value", async (written, remote) => {
  expect(verdictOf(await afterRefresh("acme_job.spec", written, remote))).toBe("drift/equivalent likely");
});
