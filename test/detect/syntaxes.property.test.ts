import fc from "fast-check";
import { expect, test } from "vitest";
import { credentialsIn } from "../../server/src/detect/scan";
import { FRAMES } from "./marked";

const json = JSON.stringify;
const xml = (text: string) => text.replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`);
const AWKWARD = [..." \"'&;=:,\\/<>{}[]()#$%@!?*|~`+-é"];

/** Each writes a secret as its syntax demands, beside a field that says "kept". `bars` can't be written in it. */
const SYNTAXES: { write: (name: string, secret: string) => string; bars?: RegExp }[] = [
  { write: (name, secret) => json({ a: "kept", [name]: secret, b: "kept" }) },
  { write: (name, secret) => json({ a: "kept", [`${name}s`]: [secret, { c: secret }], b: "kept" }, undefined, 2) },
  {
    write: (name, secret) =>
      json([
        { value: secret, name },
        { name: "kept", value: "kept" },
      ]),
  },
  { write: (_, secret) => json({ a: "kept", data: { c: secret }, kind: "Secret", b: "kept" }, undefined, 1) },
  { write: (name, secret) => new URLSearchParams({ a: "kept", [name]: secret, b: "kept" }).toString() },
  { write: (name, secret) => `<r><a>kept</a><${name}>${xml(secret)}</${name}><b>kept</b></r>` },
  { write: (name, secret) => `<r a="kept" ${name}="${xml(secret)}" b="kept"/>` },
  { write: (name, secret) => `<r a="kept"><${name}><![CDATA[${secret}]]></${name}><b>kept</b></r>`, bars: /\]\]>/ },
  { write: (name, secret) => `a: kept\n${name}: '${secret.replaceAll("'", "''")}'\nb: kept` },
  { write: (name, secret) => `a: kept\n${name}: |\n  ${secret}\n  ${secret}\nb: kept` },
  { write: (name, secret) => `a = "kept"\n~ ${name} = ${json(secret)} -> ${json(secret)}\nb = "kept"` },
  { write: (name, secret) => `a = "kept"\n${name} = <<EOT\n${secret}\nEOT\nb = "kept"` },
  { write: (name, secret) => `A: kept\nX-${name}: ${secret}\nB: kept`, bars: / \w+=| (?:[-=]>|#|&&|\|+) / },
  { write: (name, secret) => `A=kept\n${name.toUpperCase()}=${secret}\nB=kept`, bars: / \w+=| (?:[-=]>|#|&&|\|+) / },
  { write: (name, secret) => `run --a kept --${name} '${secret.replaceAll("'", "'\\''")}' --b kept` },
  { write: (name, secret) => `A=kept;${name}=${secret};B=kept`, bars: /;/ },
  { write: (name, secret) => `A=kept;${name}="${secret.replaceAll('"', '""')}";B=kept` },
  { write: (name, secret) => `A=kept;${name}={${secret.replaceAll("}", "}}")}};B=kept` },
  { write: (name, secret) => `a=kept ${name}='${secret.replace(/['\\]/g, "\\$&")}' b=kept` },
  { write: (name, secret) => `api.Login{A:"kept", ${name}:${json(secret)}, B:"kept"}` },
  { write: (_, secret) => `postgres://kept:${secret}@db.example.net/kept`, bars: /[\s"]|:\/\// },
  { write: (_, secret) => `A: kept\nCookie: a=${secret}; b=${secret}\nB: kept`, bars: /[\s;,"]/ },
];

const secrets = fc
  .array(fc.string({ unit: fc.constantFrom(...AWKWARD), minLength: 1, maxLength: 2 }), { minLength: 1, maxLength: 3 })
  .map((gaps) => `Zq${gaps.join("Zq")}Zq`);

test("no piece of a secret is left and its neighbours stay, in any syntax, quoting and log", () => {
  const property = fc.property(
    secrets,
    fc.constantFrom("password", "api_key", "clientSecret", "token"),
    fc.constantFrom(...SYNTAXES),
    fc.integer({ min: 0, max: 2 }),
    fc.constantFrom(...Object.values(FRAMES)),
    (secret, name, { write, bars }, quotings, frame) => {
      fc.pre(!bars?.test(secret));
      let text = write(name, secret);
      for (let left = quotings; left > 0; left--) text = `failed: ${json({ body: text })}`;
      text = frame(text);
      const left = credentialsIn(text).reduceRight(
        (rest, { start, end }) => rest.slice(0, start) + rest.slice(end),
        text,
      );
      expect(left, text).not.toContain("Zq");
      expect(left.match(/kept/g), text).toHaveLength(text.match(/kept/g).length);
    },
  );
  fc.assert(property, { seed: 12, numRuns: 1500 });
});
