import { expect, test } from "vitest";
import { credentialsIn } from "../../server/src/detect/scan";
import { CONTEXT, STRETCH, stretches } from "../../server/src/redact/stretches";
import { FRAMES } from "./marked";
import { logOf } from "./samples";

const PIECE = 1 << 16;

async function* piecesOf(text: string) {
  for (let at = 0; at < text.length; at += PIECE) yield text.slice(at, at + PIECE);
}

/** What the scanner leaves of a text that it sees one stretch at a time. */
async function leftOf(whole: string) {
  let [left, seen, longest] = ["", "", 0];
  for await (const { text, own } of stretches(piecesOf(whole), CONTEXT)) {
    let at = own.start;
    for (const { start, end } of credentialsIn(text).filter((found) => found.start < own.end)) {
      left += text.slice(at, Math.max(at, start));
      at = Math.max(at, end);
    }
    left += text.slice(at, Math.max(at, own.end));
    seen += text.slice(own.start, own.end);
    longest = Math.max(longest, text.length);
  }
  expect(seen === whole).toBe(true);
  return { hasLeak: left.includes("Zq"), keepsRest: left.includes("gold"), longest };
}

const words = (length: number) => "Zq one ".repeat(length / 7).trim();
const entries = (length: number) =>
  Object.fromEntries(Array.from({ length: length / 2000 }, (_, index) => [`k${index}`, words(2000)]));
const noise = (length: number) => logOf("visit complete ".repeat(60)).repeat(length / 970);
const pretty = (body: unknown) => JSON.stringify(body, undefined, 1);

test.each(["behind a log's prefix", "quoted twice"])("a Secret of 1 MB with its kind last, %s", async (frame) => {
  const log = noise(400_000) + FRAMES[frame](pretty({ data: entries(1e6), kind: "Secret", tier: "gold" }));
  expect(await leftOf(log + noise(STRETCH))).toMatchObject({ hasLeak: false, keepsRest: true });
});

test.each(
  Object.entries({
    "a string": (size: number) => `{"password":"${words(size)}","tier":"gold"}`,
    "a quoted string": (size: number) => `body=${JSON.stringify(`{"password":"${words(size)}","tier":"gold"}`)}`,
    "a header": (size: number) => `X-Api-Key: ${words(size)}\nTier: gold`,
    "an element": (size: number) => `<a><Password>${words(size)}</Password><Tier>gold</Tier></a>`,
    "a block scalar": (size: number) =>
      `kind: Secret\ndata:\n  a: |\n${`    ${words(2000)}\n`.repeat(size / 2000)}tier: gold`,
    "a list of Secrets": (size: number) =>
      pretty({ kind: "SecretList", items: [{ data: entries(size) }], tier: "gold" }),
    "a write to Vault": (size: number) => `PUT /v1/secret/a HTTP/1.1\n\n${pretty(entries(size))}\ntier: gold`,
  }),
)(
  "%s that is longer than any stretch",
  async (_, textOf) => {
    const text = textOf(4.6e6);
    const { longest, ...verdict } = await leftOf(text);
    expect(verdict).toEqual({ hasLeak: false, keepsRest: true });
    expect(longest).toBeLessThan(text.length);
  },
  60_000,
);

test("a response is tied to a request of an earlier stretch", async () => {
  const request = logOf("GET /api/v1/namespaces/a/secrets/b HTTP/1.1");
  const response = logOf("HTTP/1.1 200 OK", "", '{"tier":"gold","data":{"a":"Zq"}}');
  expect(await leftOf(request + noise(1.2e6) + response)).toMatchObject({ hasLeak: false, keepsRest: true });
});
