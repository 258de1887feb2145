// Root modules with secrets planted at random: each is given away in one place, and repeated in others.
import fc from "fast-check";
import { quote } from "../../server/src/base/path";
import { planJson } from "../support/plan";
import { base64, logOf } from "./samples";

const letters = (alphabet: string) => fc.constantFrom(...alphabet);
const syllable = fc.tuple(letters("GHKMNPQRSTVWZ"), letters("bcdfghkmnpqr"), letters("23456789"));
const word = fc.array(syllable, { minLength: 3, maxLength: 4 }).map((parts) => parts.flat().join(""));

const SPELLINGS = [
  (secret) => secret,
  (secret) => `login ${secret} --quiet`,
  (secret) => `${"-".repeat(70)}${secret}`,
  (secret) => base64(secret),
  (secret) => base64(`user:${secret}\n`),
  (secret) => `https://example.net/?q=${encodeURIComponent(secret)}`,
  (secret) => JSON.stringify({ note: [secret] }),
  (secret) => `first line\n${secret}\nlast line\n`,
];
const SOURCES = ["marked", "marked set", "literal", "local", "variable file", "log"] as const;
const COPIES = ["remote", "planned", "stored", "tag", "tag key", "comment", "error"] as const;

const canary = fc.record({
  halves: fc.tuple(word, word),
  symbols: fc.constantFrom("", "", "!#", '"&', "é+", "\\<"),
  source: fc.constantFrom(...SOURCES),
  copies: fc.array(fc.tuple(fc.constantFrom(...COPIES), fc.constantFrom(...SPELLINGS)), { minLength: 1, maxLength: 3 }),
});

export const scenarios = (count: number) => fc.array(canary, { minLength: count, maxLength: count }).map(scenarioOf);

function scenarioOf(canaries) {
  const [stored, remote, planned] = [{ tags: {} }, { tags: {} }, { tags: {} }];
  const [sensitive, body, blocks, assignments, log] = [[], [], [], [], []];
  const secrets = canaries.map(({ halves, symbols, source, copies }, index) => {
    const secret = halves.join(source === "log" ? "" : symbols);
    const name = `n${index}`;
    if (source.startsWith("marked")) {
      planned[name] = source === "marked" ? secret : [{ protocol: "tcp", client_secret: secret }];
      sensitive.push([name]);
    }
    if (source === "literal") body.push(`${name}_password = ${quote(secret)}`);
    if (source === "local") {
      blocks.push(`locals {\n  ${name} = ${quote(secret)}\n}`);
      body.push(`${name}_token = local.${name}`);
    }
    if (source === "variable file") {
      blocks.push(`variable "${name}" {\n  sensitive = true\n}`);
      assignments.push(`${name} = ${quote(secret)}`);
    }
    if (source === "log") log.push(logOf(`Authorization: Bearer ${secret}`));
    for (const [number, [place, spell]] of copies.entries()) {
      const [key, copy] = [`${name}_copy${number}`, spell(secret)];
      if (place === "tag") remote.tags[key] = copy;
      else if (place === "tag key") remote.tags[copy] = "set";
      else if (place === "comment") body.push(`size${index}${number} = 1 # ${JSON.stringify(copy)}`);
      else if (place === "error")
        log.push(`╷\n│ Error: refused ${JSON.stringify(copy)}\n│ \n│   with acme_pool.web,\n╵\n`);
      else {
        [stored[key], remote[key], planned[key]] = ["one", "two", "one"];
        ({ stored, remote, planned })[place][key] = copy;
        body.push(`${key} = "one"`);
      }
    }
    return { secret, halves };
  });
  const files = {
    "main.tf": `resource "acme_pool" "web" {\n  tags = {}\n  ${body.join("\n  ")}\n}\n${blocks.join("\n")}\n`,
    "terraform.tfvars": `${assignments.join("\n")}\n`,
    "apply.log": logOf("starting") + log.join(""),
    "plan.json": planJson([{ address: "acme_pool.web", stored, remote, planned, sensitive }]),
  };
  return { files, halves: secrets.flatMap(({ halves }) => halves) };
}

/** The halves of canaries that the output holds, plain or in base64 at any alignment. No escape changes a half. */
export function leaksIn(output: string, halves: string[]) {
  const decoded = (output.match(/[A-Za-z\d+/]{12,}/g) ?? []).flatMap((run) =>
    [0, 1, 2, 3].map((shift) => Buffer.from(run.slice(shift), "base64").toString("latin1")),
  );
  const all = [output, ...decoded].join("\n");
  return halves.filter((half) => all.includes(half));
}
