import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { formatAddress } from "../../../server/src/base/address";
import type { Change, PlanDocument } from "../../../server/src/plan/model";
import { withoutPlaceholderIds } from "../../../server/src/plan/text/placeholders";
import { readPlanText } from "../../../server/src/plan/text/read";
import { show } from "../../../server/src/value/show";

/** The folders that hold one plan as both text and JSON. */
export const RECORDINGS = ["test/cases", "test/plan/text/recorded"]
  .flatMap((root) => readdirSync(root, { recursive: true, encoding: "utf8" }).map((name) => join(root, name)))
  .filter((path) => path.endsWith("plan.txt") && existsSync(join(dirname(path), "plan.json")))
  .map((path) => dirname(path))
  .sort();

export const textOf = (folder: string) => readFileSync(join(folder, "plan.txt"), "utf8");
export const read = (text: string) => readPlanText("/plan.txt", text);

export const UPDATE = '  # a_b.c will be updated in-place\n  ~ resource "a_b" "c" {\n';
export const SUMMARY = "Plan: 0 to add, 1 to change, 0 to destroy.\n";

/** The text of a plan that updates one resource, from the lines of its diff. */
export const updateText = (...lines: string[]) =>
  `${UPDATE}${lines.map((line) => `      ${line}\n`).join("")}    }\n\n${SUMMARY}`;

export const firstChange = (text: string): Change => read(text).plans[0].changes[0];
export const update = (...lines: string[]) => firstChange(updateText(...lines));
export const sidesOf = ({ remote, planned }: Change) => [show(remote), show(planned)];

/** All that was read, but for positions. */
export function contents({ plans, notices, problem }: PlanDocument) {
  const described = (change: Change) => ({
    ...change,
    address: formatAddress(change.address),
    stored: show(change.stored),
    remote: withoutPlaceholderIds(show(change.remote)),
    planned: withoutPlaceholderIds(show(change.planned)),
    rangeOf: undefined,
  });
  return {
    problem,
    notices: notices.map((notice) => ({ ...notice, range: undefined })),
    plans: plans.map(({ status, counts, changes, outputs }) => ({
      status,
      counts,
      changes: changes.map(described),
      outputs: outputs.map(({ name, remote, planned }) => [name, show(remote), show(planned)]),
    })),
  };
}
