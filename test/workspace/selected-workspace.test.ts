import { expect, test } from "vitest";
import { hcl } from "../support/engine";
import { opened } from "../support/opened";
import { planJson, update } from "../support/plan";

// Both have one value, so that the plan's can't tell them apart.
const MAIN = hcl(`
  locals {
    sizes = {
      default = 2
      prod    = 2
    }
  }
  resource "a_pool" "web" {
    size = local.sizes[terraform.workspace]
  }`);
const FILES = {
  "main.tf": MAIN,
  "plan.json": planJson([update("a_pool.web", { id: ["x", "x", "x"], size: [2, 5, 2] })]),
};
const [DEFAULT, PROD] = ["main.tf:3", "main.tf:4"];
const PROD_STATE = "terraform.tfstate.d/prod/terraform.tfstate";
const SELECTION = ".terraform/environment";

const state = (id) =>
  JSON.stringify({
    lineage: id,
    resources: [{ mode: "managed", type: "a_pool", name: "web", instances: [{ attributes: { id, size: 2 } }] }],
  });
const backend = (type) => ({ "backend.tf": `terraform {\n  backend "${type}" {}\n}\n` });

test.each([
  ["the only state", { "terraform.tfstate": state("x") }, DEFAULT],
  ["the state that the plan fits", { "terraform.tfstate": state("y"), [PROD_STATE]: state("x") }, PROD],
  [
    "the state, against the selection",
    { "terraform.tfstate": state("x"), [PROD_STATE]: state("y"), [SELECTION]: "prod" },
    DEFAULT,
  ],
  [
    "the selection, where two states fit",
    { "terraform.tfstate": state("x"), [PROD_STATE]: state("x"), [SELECTION]: "prod" },
    PROD,
  ],
  ["the selection, with a remote state", { ...backend("s3"), [SELECTION]: "prod\r\n" }, PROD],
  ["unknown where two states fit", { "terraform.tfstate": state("x"), [PROD_STATE]: state("x") }, undefined],
  ["unknown where none fits", { "terraform.tfstate": state("y") }, undefined],
  ["unknown without a state", {}, undefined],
  ["unknown with a remote state alone", backend("s3"), undefined],
  ["unknown for a remote run", { ...backend("remote"), [SELECTION]: "prod" }, undefined],
])("the workspace is %s", async (_, files, origin) => {
  const { origins, accepted } = await opened({ ...FILES, ...files });
  expect(origins).toEqual([origin]);
  if (origin === undefined) expect(accepted).toBeUndefined();
});

test("a workspace that was selected after the plan is not the plan's", async () => {
  expect((await opened({ ...FILES, ...backend("s3") }, { [SELECTION]: "prod" })).origins).toEqual([undefined]);
});

test("accept-remote edits the value of the plan's workspace", async () => {
  const { accepted } = await opened({ ...FILES, "terraform.tfstate": state("y"), [PROD_STATE]: state("x") });
  expect(accepted).toEqual({ "main.tf": MAIN.replace("prod    = 2", "prod    = 5") });
});
