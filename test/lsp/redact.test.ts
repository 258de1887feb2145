import { expect, it } from "vitest";
import { folderWith } from "../cli/support";
import { PLACEHOLDER, recorded } from "../detect/redacted";
import { logOf } from "../detect/samples";
import { startEditor } from "./editor";

const FILES = {
  "main.tf": 'variable "answer" {\n  sensitive = true\n}\n',
  "terraform.tfvars": 'answer = "walnut harbour"\n',
  "plan.json": recorded("terraform-plan.json"),
  "logs/debug.log": logOf("sent walnut+harbour and tulip canyon"),
};

/** Each run has a salt of its own. */
const unsalted = (text: string) => text.replace(PLACEHOLDER, "?").replace(/\b9\d{14}\b/g, "9");

it.each(["plan.json", "logs/debug.log"])("the editor redacts %s as the command does", async (name) => {
  const editor = await startEditor(FILES);
  const { text } = await editor.execute("redact", { uri: editor.uri(name) });
  expect(text).not.toMatch(/walnut|tulip/);
  expect(unsalted(text)).toBe(unsalted(folderWith(FILES).run(`redact ${name}`).stdout));
});
