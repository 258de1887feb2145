import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { Spool } from "../../server/src/host/spool";
import { FileSecrets } from "../../server/src/redact/file-secrets";
import { NO_KNOWLEDGE } from "../../server/src/redact/knowledge";
import { redact } from "../../server/src/redact/redact";
import { NotRedactable } from "../../server/src/redact/refusal";
import { folderWith } from "../cli/support";
import { bytesOf, recorded, redacted } from "./redacted";
import { KEY, logOf, OTHER_KEY } from "./samples";

const LOG = logOf(`password=${KEY}`, "done");

/** Each reading gets the next of the contents, and the last one stays. */
function redactionOf(...contents: (string | Buffer)[]) {
  const open = () => [Buffer.from(contents.length > 1 ? contents.shift() : contents[0])];
  return redact({ file: "/a.log", open, knowledge: NO_KNOWLEDGE, salt: Buffer.from("salt") });
}

test.each([
  ["gzip", gzipSync(LOG)],
  ["gzip late in a log", Buffer.concat([Buffer.from(logOf("waiting").repeat(5000)), gzipSync(LOG)])],
  ["a binary body", Buffer.from(logOf("k8s\x12\x06Secret\x1a\x04word\x12\x06tundra"))],
  ["UTF-16 after UTF-8", Buffer.concat([Buffer.from(LOG), Buffer.from(LOG, "utf16le")])],
  ["UTF-8 after UTF-16", Buffer.concat([Buffer.from(`\ufeff${LOG}`, "utf16le"), Buffer.from(LOG)])],
  ["JSON that nests without end", `{"resource_changes":[${"[".repeat(100_000)}`],
])("refuses %s before it gives anything", async (_, content) => {
  await expect(redactionOf(content).next()).rejects.toThrow(NotRedactable);
});

test("redacts a log with a few stray control characters, and keeps them", async () => {
  const result = await bytesOf(redactionOf("password=tundra\n\0\0\x01\x02\n"));
  expect(result.toString().replace(/REDACTED-\w+/, "")).toBe("password=\n\0\0\x01\x02\n");
});

test("leaves out what is added to a log after it was searched", async () => {
  const result = await bytesOf(redactionOf(LOG, LOG, `${LOG}tundra\n`));
  expect(result.toString()).toBe(await redacted(LOG));
});

test("refuses a file that is written over between two readings", async () => {
  await expect(redactionOf(LOG, LOG, LOG.replace("password", "greeting")).next()).rejects.toThrow(/changed/);
});

test("refuses to go on when it can learn no more secrets", () => {
  const secrets = new FileSecrets([], 200);
  secrets.learn(KEY);
  secrets.learn(KEY);
  expect(() => secrets.learn(OTHER_KEY)).toThrow(NotRedactable);
});

test("a spool gives back more than it holds in memory, as often as it is asked", async () => {
  const chunks = Array.from({ length: 19 }, (_, index) => Buffer.alloc(1_000_003, index));
  const spool = new Spool();
  await spool.fill(chunks);
  const isSame = () => Buffer.concat([...spool.chunks()]).equals(Buffer.concat(chunks));
  expect([isSame(), isSame()]).toEqual([true, true]);
  spool.close();
});

test("the command counts what it replaced, with the secrets of the working folder for standard input", () => {
  const folder = folderWith({ "main.tf": 'variable "a" {\n  sensitive = true\n  default = "tulip canyon"\n}\n' });
  const { status, stdout, stderr } = folder.run("redact -", { input: LOG + logOf("sent tulip canyon") });
  expect({ status, stderr }).toEqual({ status: 0, stderr: "driftlens: Replaced 2 values.\n" });
  expect(stdout).not.toContain("tulip");
});

test("the command names the file and the line of a part that it can't read, and prints nothing", () => {
  const folder = folderWith({ "ci.log": LOG + recorded("terraform-plan.json").replace(/.{200}/g, "$&\n") });
  const stderr = expect.stringMatching(/^driftlens: ci\.log:3: The JSON of a plan or a state breaks off/);
  expect(folder.run("redact ci.log")).toMatchObject({ status: 2, stdout: "", stderr });
});
