import { expect, test } from "vitest";
import { Workspace } from "../../server/src/workspace/workspace";
import { MemoryHost } from "../workspace/memory-host";
import { KEY } from "./samples";

test("a variable file in a folder of its own is searched, unless git ignores it", async () => {
  const assignment = `db_password = "${KEY}"\n`;
  const host = new MemoryHost({
    "/infra/main.tf": 'variable "db_password" {}\n',
    "/infra/.gitignore": "local.tfvars\n",
    "/infra/envs/prod.tfvars": assignment,
    "/infra/envs/local.tfvars": assignment,
  });
  const workspace = new Workspace(host, { folders: ["/infra"] });
  await workspace.load();
  const findings = workspace.analyseAll().flatMap(({ report }) => report.findings);
  expect(findings).toMatchObject([{ address: "var.db_password", place: { file: "/infra/envs/prod.tfvars" } }]);
});
