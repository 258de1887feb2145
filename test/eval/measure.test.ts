// The method behind the evaluator's figures must be able to find a miss.
import { expect, test } from "vitest";
import { leavesOf, originKindOf } from "../../bench/values/leaves";
import { parseAddress } from "../../server/src/base/address";
import { Config } from "../../server/src/modules/config";
import { fromPlain } from "../../server/src/value/value";
import { hcl, memoryFiles, ROOT } from "../support/engine";

test("each leaf is counted once, with its outcome and its origin", () => {
  const code = hcl(`
    resource "acme_app" "a" {
      name   = strrev("A")
      owner  = var.owner
      size   = 1
      ports  = [443, 80, 22]
      policy = "{ \\"a\\": 1 }"
      tags   = { Team = "web" }
      timeouts {
        create = "5m"
      }
    }`);
  const block = new Config(ROOT, memoryFiles({ "main.tf": code })).find(parseAddress("acme_app.a"));
  const planned = fromPlain({
    id: "i-1",
    name: "A",
    owner: "ops",
    size: 2,
    ports: [80, 443],
    policy: '{"a":1}',
    tags: { Team: "web", Tier: "1" },
    timeouts: { create: "5m" },
  });
  const lines = leavesOf(block, planned).map(
    (leaf) => `${leaf.path.join(".")} ${leaf.outcome} ${originKindOf(block, leaf)}`,
  );
  expect(lines).toEqual([
    "id unset none",
    "name given derived",
    "owner unknown none",
    "size other none",
    "ports.1 given literal",
    "ports.0 given literal",
    "ports.2 other none",
    "policy reformatted literal",
    "tags.Team given literal",
    "tags.Tier other none",
    "timeouts.0.create given literal",
  ]);
});
