import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { readPlanDocument } from "../../../server/src/plan/read";
import { disagreements, outline } from "./agreement";
import { read, RECORDINGS, textOf } from "./support";

const jsonOf = async (folder: string) =>
  (await readPlanDocument("/plan.json", [readFileSync(`${folder}/plan.json`)])).plans[0];

test.each(RECORDINGS)("text and JSON agree on %s", async (folder) => {
  const { plans } = read(textOf(folder));
  const json = await jsonOf(folder);
  expect(plans.map(outline)).toEqual([outline(json)]);
  expect(plans[0].status).toBe(json.status);
  expect(disagreements(plans[0], json)).toEqual([]);
});

test("the comparison sees a wrong value and a lost change", async () => {
  const folder = "test/cases/aws/asg-scaled-out";
  const judge = async (from: RegExp, to: string) =>
    disagreements(read(textOf(folder).replace(from, to)).plans[0], await jsonOf(folder));
  expect(await judge(/5 -> 2/, "5 -> 3")).toEqual(["aws_autoscaling_group.web: planned desired_capacity is wrong"]);
  expect(await judge(/.*5 -> 2/, "")).toEqual(["aws_autoscaling_group.web: the change of desired_capacity is lost"]);
});
