import { expect, test } from "vitest";
import { PLACEHOLDER, recorded, redacted } from "./redacted";
import { KEY, OTHER_KEY } from "./samples";

const PLANTED = [
  "walnut%26harbour%3B7%3D%2B%25",
  String.raw`maple cedar; 41 'violet'\nmossy&anvil`,
  "quinceferry",
  String.raw`{\"answer\":\"tulip\\\"canyon\\\\\\u003c9\\u003eé\",\"door\":\"heron basket\"}`,
  "plum otter lantern",
];

test("the AWS provider's trace loses its secrets, and nothing else", async () => {
  const log = recorded("aws-trace.log");
  const expected = PLANTED.reduce((text, secret) => text.replace(secret, "?"), log);
  expect((await redacted(log, "trace.log")).replace(PLACEHOLDER, "?")).toBe(expected);
});

test("a JSON log stays valid and keeps its request ids, where XML is escaped in it", async () => {
  const lineWith = (word: string) =>
    JSON.stringify({ "@level": "debug", body: `<RequestId>${KEY}</RequestId><Blob>${word}</Blob>\n${word}` })
      .replaceAll("<", "\\u003c")
      .replaceAll(">", "\\u003e");
  expect((await redacted(lineWith(OTHER_KEY))).replace(PLACEHOLDER, "?")).toBe(lineWith("?"));
});
