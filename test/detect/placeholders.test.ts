import { expect, test } from "vitest";
import { isPlaceholder } from "../../server/src/detect/placeholders";
import { check } from "../support/engine";
import { redacted } from "./redacted";

const rulesFor = async (password: string) =>
  (await check(`resource "acme_app" "a" {\n  password = "${password}"\n}\n`, [])).report.findings.map(
    ({ rule }) => rule,
  );

test.each(["k7<Qmz>x9!Lp2#vB", "Lan<tern>7731", "<Qmz>x9Lp2vBk7Rt", "k7!<Qmz>#x9", "(k7Qm!x9Lp2#vB)", "<k7Qmx9Lp2vB>"])(
  "%s has its brackets by chance",
  async (password) => {
    expect(await rulesFor(password)).toContain("secret/hardcoded");
    expect(await redacted(`Server=db;Pwd=${password}\nsetup: got ${password} ok\n`)).not.toContain(password);
  },
);

test.each([
  "postgres://u:<PASSWORD>@h",
  "Bearer <your token>",
  "<PASSWORD>",
  "<base64EncodedK8sKey>",
  "ghp_<token>",
  "sk-<suffix>",
  "Pass<your-password>123!",
  "<account>.dkr.ecr.us-east-1.amazonaws.com",
  "[REDACTED]",
])("%s is a placeholder", async (text) => {
  expect(isPlaceholder(text)).toBe(true);
  expect(await rulesFor(text)).toEqual([]);
});
