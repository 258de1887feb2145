// Each kind of fix does what it says, as the next real plan shows.
import { describe, expect, test } from "vitest";
import { PROGRAMS } from "./project.mjs";
import { applied, edit, fix } from "./support";

const DATABASE = `resource "nimbus_database" "orders" {
  name   = "orders"
  size   = 2
  region = "north"
  labels = { team = "shop" }
}
`;

const listener = (port) => `
  listener {
    protocol = "tcp"
    port     = ${port}
    sources  = ["10.0.0.0/8"]
  }
`;

describe.each(PROGRAMS)("%s", (program) => {
  test("ignore-changes ends several diffs of one block, and keeps the author's", () => {
    const project = applied(program, { "main.tf": DATABASE });
    project.changeRemotely("nimbus_database", (database) => {
      database.size = 5;
      database.labels.scanned = "yes";
    });
    edit(project, '"shop"', '"sales"');
    fix(project, "ignore-changes");
    const [{ change }] = project.plan().json.resource_changes;
    expect(change.after).toEqual({ ...change.before, size: 5, labels: { scanned: "yes", team: "sales" } });
  });

  test("accept-remote writes the value where it comes from", () => {
    const main = `variable "size" {\n  type = number\n}\n\n${DATABASE.replace("2", "var.size")}`;
    const project = applied(program, { "main.tf": main, "terraform.tfvars": "size = 2\n" });
    project.changeRemotely("nimbus_database", (database) => (database.size = 5));
    fix(project, "accept-remote");
    expect(project.read("terraform.tfvars")).toBe("size = 5\n");
    expect(project.plan().changes).toEqual({});
  });

  test.each([
    ["adds", (listeners) => listeners.splice(1, 0, { ...listeners[0], port: 443 }), "[80, 443, 8080]"],
    ["removes", (listeners) => listeners.shift(), "[8080]"],
  ])("accept-remote %s an item for a dynamic block", (_, change, ports) => {
    const content = listener("listener.value").replace("listener {", "content {").replaceAll("\n  ", "\n    ");
    const main = `resource "nimbus_gateway" "web" {\n  name = "web"\n\n  dynamic "listener" {\n    for_each = [80, 8080]${content}  }\n}\n`;
    const project = applied(program, { "main.tf": main });
    project.changeRemotely("nimbus_gateway", (gateway) => change(gateway.listener));
    fix(project, "accept-remote");
    expect(project.read("main.tf")).toBe(main.replace("[80, 8080]", ports));
    expect(project.plan().changes).toEqual({});
  });

  test("reorder ends a diff that every apply brings back", () => {
    const main = `resource "nimbus_gateway" "web" {\n  name = "web"\n${listener(443)}${listener(80)}}\n`;
    const project = applied(program, { "main.tf": main });
    expect(project.plan().changes).toEqual({ "nimbus_gateway.web": "update" });
    fix(project, "reorder", "--after-apply");
    expect(project.plan().changes).toEqual({});
  });

  test("moved keeps a renamed object", () => {
    const project = applied(program, { "main.tf": DATABASE });
    edit(project, '"orders" {', '"sales" {');
    fix(project, "moved");
    expect(project.plan().changes).toEqual({});
  });

  test("moved destroys only the element that left a counted list", () => {
    const main = `locals {
  names = ["ann", "bob", "cy"]
}

resource "nimbus_ssh_key" "people" {
  count      = length(local.names)
  name       = local.names[count.index]
  public_key = "key of \${local.names[count.index]}"
}
`;
    const project = applied(program, { "main.tf": main });
    edit(project, '"ann", ', "");
    fix(project, "moved");
    const changed = project.plan().json.resource_changes.filter(({ change }) => change.actions[0] !== "no-op");
    expect(changed).toMatchObject([{ change: { actions: ["delete"], before: { name: "ann" } } }]);
  });

  test("create-before-destroy makes the replacement create first", () => {
    const key = 'resource "nimbus_ssh_key" "deploy" {\n  name       = "blue"\n  public_key = "ssh-ed25519 first"\n}\n';
    const project = applied(program, { "main.tf": key });
    edit(project, "first", "second");
    edit(project, "blue", "green");
    fix(project, "create-before-destroy");
    expect(project.plan().changes).toEqual({ "nimbus_ssh_key.deploy": "create,delete" });
  });

  test("prevent-destroy stops the plan", () => {
    const main = `variable "password" {
  sensitive = true
}

resource "nimbus_database" "orders" {
  name          = "orders"
  root_password = var.password
}
`;
    const project = applied(program, { "main.tf": main, "terraform.tfvars": 'password = "first-Zq81x"\n' });
    edit(project, "first", "second", "terraform.tfvars");
    fix(project, "prevent-destroy");
    expect(project.run("plan", "-no-color")).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("prevent_destroy"),
    });
  });
});
