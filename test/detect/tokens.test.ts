import { expect, test } from "vitest";
import { SHORTEST_TOKEN, TOKEN_SIGN, tokensIn } from "../../server/src/detect/forms/tokens";
import { TOKEN_FORMATS } from "../../server/src/facts/token-formats";
import { check } from "../support/engine";
import { madeUp, RECIPES } from "./made-up-tokens";

const found = (text: string) =>
  tokensIn(text).map(({ start, end, what, strength }) => ({ secret: text.slice(start, end), what, strength }));
const strengths = (recipe: string) => tokensIn(madeUp(recipe, 1).text).map(({ strength }) => strength);

const SURROUNDINGS = [
  ["", ""],
  ['a = "', '"'],
  ["It sent ", ". Then it stopped."],
  ["A=", ";B=1"],
  ["one\\n", "\\ntwo"],
  ["a%3D", "&b=1"],
  ["\\u0022", "\\u0022"],
  ["\u001b[1;31m", "\u001b[0m"],
  ["<a>", "</a>\r\n"],
];

test("every format has a recipe", () => {
  expect(Object.keys(RECIPES)).toEqual(TOKEN_FORMATS.map(({ what }) => what));
});

test.each(Object.entries(RECIPES))("finds %s whole, whatever is around it", (what, recipes) => {
  for (const recipe of recipes) {
    for (const [seed, [before, after]] of SURROUNDINGS.entries()) {
      const { text, secret } = madeUp(recipe, seed);
      expect(found(before + text + after), before + recipe).toEqual([{ secret, what, strength: "certain" }]);
      expect(TOKEN_SIGN.test(before + text + after)).toBe(true);
      expect(text.length).toBeGreaterThanOrEqual(SHORTEST_TOKEN);
    }
  }
});

test("reports each under a name that says nothing, and shows none", async () => {
  const tokens = Object.values(RECIPES).map(([recipe], seed) => madeUp(recipe, seed));
  const checked = await check(`locals {\n${tokens.map(({ text }, index) => `  a${index} = "${text}"\n`).join("")}}`);
  const lines = checked.report.findings.map(({ rule, place }) => `${rule} ${place.range.start.line}`);
  expect(lines).toEqual(tokens.map((_, index) => `secret/hardcoded ${index + 1}`));
  const shown = JSON.stringify(checked.report);
  expect(tokens.filter(({ secret }) => shown.includes(secret.slice(-12)))).toEqual([]);
});

test("finds tokens side by side, and one between an id and its secret", () => {
  expect(strengths("fm2_{b64:300},fm2_{b64:200}== ghp_{any:36}:npm_{any:36}")).toHaveLength(4);
  expect(strengths("AKIA{up:16} hvs.{any:24} {b64:40}")).toHaveLength(2);
});

test("finds a token behind a prefix of the user's own", () => {
  expect(strengths("acme-glpat-{url:20} CI_ghp_{any:36}")).toEqual(["certain", "certain"]);
});

test.each([
  "ghp_{any:10}test{any:22}",
  "ghp_Example{any:29}",
  "glpat-example-{any:20}",
  "dp.st.test.{any:43}",
  "example_sk_test_{any:24}",
  "xoxb-1234567890-1234567890-{any:24}",
  "https://hooks.slack.com/services/T00000000/B00000000/{any:24}",
])("%s stays a token", (recipe) => {
  expect(strengths(recipe)).toEqual(["certain"]);
});

test.each([
  ["ghp", "x".repeat(36)].join("_"),
  ["ghp", "1234567890abcdefghijklmnopqrstuvwxyz"].join("_"),
  ["dop", "v1", "0".repeat(64)].join("_"),
  ["glpat", "replace-with-your-own-token"].join("-"),
  ["hvs", "YOUR_VAULT_TOKEN_GOES_RIGHT_HERE"].join("."),
  "AKIA{up:9}EXAMPLE {b64:30}EXAMPLEKEY",
  "dt0s01.ST2EY72KQINM{up:12}.{up:64}",
  ["https://hooks.slack.com/services/T00000000/B00000000", "X".repeat(24)].join("/"),
])("the sample %s is masked, and is no finding", (recipe) => {
  expect(strengths(recipe)).toEqual(["faint"]);
});

test.each([
  // Public by design
  "AKIA{up:16}",
  "AKIA{up:16} at commit {hex:40}",
  "Credential=ASIA{up:16}/20260310/eu-west-1/sts/aws4_request, Signature={hex:64}",
  "LTAI5t{any:18}",
  "AC{hex:32}",
  "pk_live_{any:24}",
  "sb_publishable_{url:31}",
  "pk.eyJ1Ijoi{any:60}.{url:22}",
  "phc_{any:43}",
  "pubkey-{hex:32}",
  "mob-{uuid}",
  "NRJS-{hex:19}",
  "mdb_sa_id_{hex:24}",
  "dt0c01.{up:24}",
  "hcaik_{low:26}",
  "terraform@pve!provider",
  "akab-{low:16}-{low:16}.luna.akamaiapis.net",
  "https://{hex:32}@o{num:6}.ingest.sentry.io/{num:7}",
  "age1{low:58}",
  // Hashes, ids and names that start as a token does
  "{hex:40}",
  "00{hex:40}",
  "4b1d{hex:38}",
  "{uuid}",
  "orders-api-{uuid}",
  "alias/key-{hex:32}",
  "{hex:32}-us-east-1",
  "module.s.{any:24}",
  "{b64:60}/00{any:40}+{b64:60}",
  "{any:9}AIza{any:35}",
  "AIza{any:60}",
  // Too short, or not filled in
  "ghp_{any:20}",
  "pul-{hex:12}",
  "https://hooks.slack.com/services/T{up:10}/B{up:10}/${var.key}",
  // Words
  "s.DescribeLoadBalancersAll",
  "key-" + "fordecryptingtheweeklyreportfile",
])("%s is no token", (recipe) => {
  expect(strengths(recipe)).toEqual([]);
});

test.each(["b64", "url", "hex", "low"])("finds nothing in a long run of %s", (alphabet) => {
  expect(strengths(`{${alphabet}:100000}`)).toEqual([]);
});
