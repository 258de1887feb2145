import { expect, test } from "vitest";
import { goJsonString, unicodeEscape } from "../../server/src/base/escape";
import { quote } from "../../server/src/base/path";
import { replaceSpans } from "../../server/src/detect/replace";
import { Masker } from "../../server/src/value/masker";
import { stringValue } from "../../server/src/value/value";
import { seeded } from "../support/random";
import { base64, logOf } from "./samples";

const hex = (byte: number) => byte.toString(16).padStart(2, "0");
const XML = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&#34;", "'": "&#x27;" };
const ESCAPES: Record<string, (text: string) => string> = {
  json: (text) => JSON.stringify(text),
  goJson: goJsonString,
  asciiJson: (text) =>
    JSON.stringify(text)
      .replace(/[^ -~]/g, unicodeEscape)
      .replaceAll("/", "\\/"),
  goBytes: (text) =>
    JSON.stringify(text).replace(/[^ -~]+/g, (run) => [...Buffer.from(run)].map((byte) => `\\x${hex(byte)}`).join("")),
  hcl: quote,
  yaml: (text) => `'${text.replaceAll("'", "''")}'`,
  shell: (text) => `'${text.replaceAll("'", String.raw`'\''`)}'`,
  bareShell: (text) => text.replace(/[ -/:-@[-^`{-~]/g, "\\$&"),
  xml: (text) => `<a>${text.replace(/[&<>"']/g, (unit) => XML[unit])}</a>`,
  url: encodeURIComponent,
  lowerUrl: (text) => encodeURIComponent(text).replace(/%../g, (escape) => escape.toLowerCase()),
  form: (text) => new URLSearchParams({ a: text }).toString(),
};
const LEAD = "some words that stand before it ".repeat(3);
const inColumns = (text: string, width: number) => text.match(new RegExp(`.{1,${width}}`, "gu")) ?? [];
const FRAMES: Record<string, (lines: string[]) => string> = {
  bare: (lines) => lines.join("\n"),
  windows: (lines) => lines.join("\r\n"),
  heredoc: (lines) => lines.map((line) => `      + ${line}`).join("\n"),
  diagnostic: (lines) => lines.map((line) => `\x1b[31m│\x1b[0m \x1b[0m${line}`).join("\n"),
  log: (lines) => logOf(...lines),
  job: (lines) => lines.map((line, at) => `plan\tRun\t2026-03-10T08:41:0${at % 10}.1Z │ ${line}`).join("\r\n"),
  quoted: (lines) => JSON.stringify(lines.map((line) => `│ ${line}`).join("\n")),
};

function masked(secret: string, text: string) {
  const masker = new Masker<true>((leaf) => [leaf.text]);
  masker.add(stringValue(secret), "", true);
  return replaceSpans(text, masker.copiesIn(text), () => "*");
}

/** Words that no encoding changes, with awkward characters between them. */
function secretOf({ below, pick }: ReturnType<typeof seeded>) {
  const awkward = [
    " ",
    '"',
    "'",
    "\\",
    "&",
    "<",
    "/",
    "+",
    "%",
    "é",
    "😀",
    "${",
    "%41",
    "\\n",
    "&lt;",
    ";",
    "=",
    " - ",
  ];
  return Array.from({ length: 2 + below(4) }, (_, at) => `${at ? pick(awkward) : ""}Zq${below(900) + 100}x`).join("");
}

test("finds a secret under any stack of escapes", () => {
  const random = seeded(1);
  for (let round = 0; round < 1500; round++) {
    const secret = secretOf(random);
    const names = Array.from({ length: 1 + random.below(3) }, () => random.pick(Object.keys(ESCAPES)));
    const text = `one ${names.reduce((inner, name) => ESCAPES[name](inner), secret)} two`;
    expect(masked(secret, text), `${secret} in ${names}`).toMatch(/^one [^Z]* two$/);
  }
});

test("finds a secret anywhere in base64, escaped or not, in either alphabet, wrapped in any frame", () => {
  const random = seeded(2);
  for (let round = 0; round < 600; round++) {
    const secret = secretOf(random);
    const [escape, frame] = [random.pick([undefined, ...Object.keys(ESCAPES)]), random.pick(Object.keys(FRAMES))];
    const before = LEAD.slice(random.below(LEAD.length));
    const inner = ESCAPES[escape]?.(secret) ?? secret;
    const encoded = Buffer.from(`${before}${inner} and after`).toString(random.pick(["base64", "base64url"]));
    const lines = inColumns(encoded, random.pick([64, 76, 1000]));
    const result = masked(secret, FRAMES[frame](["body:", ...lines, "(end)"]));
    const left = lines.map((line) => (result.includes(line) ? line : "A".repeat(line.length))).join("");
    expect(Buffer.from(left, "base64").toString(), `${secret} in ${escape}, ${frame}`).not.toMatch(/Zq\d{3}/);
    expect(result).toMatch(/body:[^]*end/);
  }
});

test("finds a secret that is wrapped at a space or at any column, and leaves each line's frame", () => {
  const random = seeded(3);
  for (let round = 0; round < 600; round++) {
    const secret = secretOf(random);
    const frame = random.pick(Object.keys(FRAMES));
    const sentence = `Error: the value ${secret} is invalid`;
    const lines = random.below(2) ? sentence.split(" ") : inColumns(sentence, 18 + random.below(20));
    const [text, result] = [FRAMES[frame](lines), masked(secret, FRAMES[frame](lines))];
    expect(result, `${secret} in ${frame}`).not.toMatch(/Zq|\dx/);
    for (const sign of ["│", "[DEBUG]", "\n"]) {
      if (frame !== "quoted") expect(result.split(sign).length).toBe(text.split(sign).length);
    }
  }
});

test("finds a secret in base64 inside base64, and in UTF-16", () => {
  const secret = "walnut/harbour 7";
  expect(masked(secret, `a ${base64(JSON.stringify({ auth: base64(`me:${secret}`) }))} b`)).toBe("a * b");
  expect(masked(secret, `a ${Buffer.from(`net user ${secret}`, "utf16le").toString("base64")} b`)).toBe("a * b");
});

test("takes no two words for a secret that they add up to", () => {
  expect(masked("hunter2", "a hunter 2 b")).toBe("a hunter 2 b");
  expect(masked("db-password", "db_password = var.db_password")).toBe("db_password = var.db_password");
});

test("finds plain words in a sentence and in a URL, and leaves the addresses that hold them", () => {
  const text = 'with marmalade at /v1/marmalade/a for a_b.marmalade["marmalade"]';
  expect(masked("marmalade", text)).toBe('with * at /v1/*/a for a_b.marmalade["marmalade"]');
});
