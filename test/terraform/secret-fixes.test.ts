// Each fix for a secret does what it says, as the next real plan shows.
import { describe, expect, test } from "vitest";
import { KEY, OTHER_KEY } from "../detect/samples";
import { PROGRAMS } from "./project.mjs";
import { applied, fix } from "./support";

const database = (...lines: string[]) =>
  `resource "nimbus_database" "orders" {\n  name     = "orders"\n  size     = 2\n  region   = "north"\n  ${lines.join("\n  ")}\n}\n`;
const output = (name: string, value: string) => `\noutput "${name}" {\n  value = ${value}\n}\n`;

describe.each(PROGRAMS)("%s", (program) => {
  test("extract-variable gives the same plan, once the variable is set", () => {
    const project = applied(program, { "main.tf": database(`password = "${KEY}"`) });
    fix(project, "extract-variable");
    expect(project.read("main.tf")).not.toContain(KEY);
    project.env.TF_VAR_orders_password = KEY;
    expect(project.plan().changes).toEqual({});
  });

  test("mark-sensitive takes the secret out of the text, and marks the outputs that it reaches", () => {
    const main = database("password = var.login", 'labels   = { note = "uses ${var.login}" }');
    const project = applied(program, {
      "main.tf": `variable "login" {\n  type = string\n}\n\n${main}${output("labels", "nimbus_database.orders.labels")}`,
      ".gitignore": "*.tfvars\n*.tfstate*\n",
      "terraform.tfvars": `login = "${KEY}"\n`,
    });
    project.write({ "terraform.tfvars": `login = "${OTHER_KEY}"\n` });
    expect(project.plan().text).toContain(OTHER_KEY);
    fix(project, "mark-sensitive");
    const { text, changes } = project.plan();
    expect(changes).toEqual({ "nimbus_database.orders": "update" });
    for (const secret of [KEY, OTHER_KEY]) expect(text).not.toContain(secret);
  });

  test("write-only takes the secret out of the planned values", () => {
    const project = applied(program, {
      "versions.tf":
        'terraform {\n  required_providers {\n    postgresql = { source = "cyrilgdn/postgresql" }\n  }\n}\n',
      "main.tf": `variable "login" {\n  sensitive = true\n}\n\nresource "postgresql_role" "app" {\n  name     = "app"\n  password = var.login\n}\n`,
      "terraform.tfvars": `login = "${KEY}"\n`,
    });
    expect(JSON.stringify(project.plan().json.planned_values)).toContain(KEY);
    fix(project, "write-only");
    const { json, changes } = project.plan();
    expect(JSON.stringify(json.planned_values)).not.toContain(KEY);
    expect(changes).toEqual({ "postgresql_role.app": "update" });
  });
});
