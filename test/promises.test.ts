// The first two promises, as properties over the recorded cases.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join, posix, relative } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { RULES } from "../server/src/rules";
import { parseHcl } from "../server/src/syntax/parse";
import { offersOf, check, edited, ROOT } from "./support/engine";

const CASES = join(import.meta.dirname, "cases");
const NOISE = RULES.filter(({ isNoise }) => isNoise).map(({ id }) => id);

const recorded = readdirSync(CASES)
  .flatMap((group) => readdirSync(join(CASES, group)).map((name) => `${group}/${name}`))
  .filter((name) => existsSync(join(CASES, name, "plan.json")))
  .map((name) => {
    const folder = join(CASES, name);
    const read = (file) => readFileSync(join(folder, file), "utf8");
    const code = readdirSync(folder, { recursive: true, withFileTypes: true })
      .filter((entry) => /\.(tf|tfvars|hcl)$/.test(entry.name))
      .map((entry) => relative(folder, join(entry.parentPath, entry.name)).replaceAll("\\", "/"));
    const files = Object.fromEntries(code.map((file) => [file, read(file)]));
    return { name, files, plan: read("plan.json"), labels: JSON.parse(read("expected.json")).findings ?? [] };
  });

const stepsOf = (path) => path.match(/"(?:[^"\\]|\\.)*"|[^.[\]]+/g).map((step) => step.replace(/^"|"$/g, ""));
const isWithin = (inner, outer) => outer.every((step, index) => step === inner[index]);

function leavesOf(value, path) {
  if (typeof value !== "object" || value === null) return value === null || value === "" ? [] : [path];
  return Object.entries(value).flatMap(([step, part]) => leavesOf(part, [...path, step]));
}

/** Another value, as an author might type it: a letter or a digit differs, also inside a JSON document. */
function changed(value, pick) {
  if (typeof value !== "string") return typeof value === "boolean" ? !value : value + 1 + (pick % 9);
  const places = [...value.matchAll(/[a-z0-9]/gi)].map(({ index }) => index);
  const at = places[pick % places.length] ?? 0;
  const other = /\d/.test(value[at])
    ? String((Number(value[at]) + 1) % 10)
    : value[at]?.toLowerCase() === "q"
      ? "z"
      : "q";
  return value.slice(0, at) + other + value.slice(at + 1);
}

describe("a real edit mixed into a noise case is never called noise", () => {
  const noisy = recorded.flatMap((one) =>
    one.labels
      .filter(({ rule }) => NOISE.includes([rule].flat()[0]) && rule !== "drift/volatile")
      .map((label) => ({ ...one, label })),
  );

  test.each(noisy)("$name $label.path", async ({ files, plan, label }) => {
    const property = fc.asyncProperty(fc.nat(), fc.nat(), async (leafPick, editPick) => {
      const json = JSON.parse(plan);
      const { after } = json.resource_changes.find(({ address }) => address === label.address).change;
      const valueAt = (steps) => steps.reduce((value, step) => value[step], after);
      const leaves = leavesOf(valueAt(stepsOf(label.path)), stepsOf(label.path));
      fc.pre(leaves.length > 0);
      const leaf = leaves[leafPick % leaves.length];
      valueAt(leaf.slice(0, -1))[leaf.at(-1)] = changed(valueAt(leaf), editPick);

      const { report, details } = await check(files, JSON.stringify(json));
      const change = report.plan.changes.find(({ address }) => address === label.address);
      const around = change.attributes.filter(({ path }) => isWithin(leaf, stepsOf(path)));
      expect(around).not.toEqual([]);
      expect(around.filter(({ cause }) => NOISE.includes(cause))).toEqual([]);
      expect(change.isNoise).toBe(false);
      const ignored = report.findings
        .filter(({ address, rule }) => address === label.address && NOISE.includes(rule))
        .flatMap((finding) => details.fixesOf(finding).offered.filter(({ kind }) => kind === "ignore-changes"))
        .flatMap(({ edits }) => edits.flatMap(({ newText }) => newText.match(/[a-z_]+(\[\d+\]|\.\w+)*/g) ?? []));
      expect(ignored.filter((entry) => isWithin(leaf, stepsOf(entry)))).toEqual([]);
    });
    await fc.assert(property, { seed: 3, numRuns: 12 });
  });
});

describe("any fix parses, keeps to its purpose, and isn't offered twice", () => {
  /** Ways in which people keep their files. Each leaves the code's meaning as it is. */
  const style = fc.record({
    crlf: fc.boolean(),
    tabs: fc.boolean(),
    comments: fc.boolean(),
    noLastNewline: fc.boolean(),
  });
  function restyled(text, { crlf, tabs, comments, noLastNewline }) {
    const hasHeredoc = text.includes("<<");
    let result = comments ? `# Ünïcode 🚀\n${text.replace(/^(resource .*\{)$/gm, "$1 # kept")}` : text;
    if (tabs && !hasHeredoc) result = result.replace(/^( {2})+/gm, (indent) => "\t".repeat(indent.length / 2));
    if (noLastNewline) result = result.trimEnd();
    return crlf && !hasHeredoc ? result.replaceAll("\n", "\r\n") : result;
  }
  const commentsOf = (name, text) =>
    parseHcl(name, text).comments.map(({ start, end }) => text.slice(start, end).trim());
  const itemsOf = (name, text) => {
    const { blocks, attributes } = parseHcl(name, text).body;
    return [...blocks, ...attributes].map(({ start, end }) => text.slice(start, end));
  };

  test.each(recorded.filter(({ labels }) => labels.some(({ fix }) => fix && fix !== "none")))(
    "$name",
    async ({ files, plan }) => {
      const property = fc.asyncProperty(style, fc.nat(), async (chosen, pick) => {
        const before = Object.fromEntries(Object.entries(files).map(([name, text]) => [name, restyled(text, chosen)]));
        const checked = await check(before, plan);
        const offersIn = (reported) =>
          offersOf(reported).map(({ finding, fix }) => ({
            fix,
            key: [finding.rule, finding.address, finding.path, fix.kind].join(),
          }));
        const offers = offersIn(checked);
        fc.pre(offers.length > 0);
        const { fix, key } = offers[pick % offers.length];
        const after = checked.with(edited(before, fix.edits));

        expect(after.report.problems).toEqual([]);
        expect(offersIn(after).map((offer) => offer.key)).not.toContain(key);
        for (const [name, old] of Object.entries(before).filter(([name]) => !name.endsWith(".hcl"))) {
          const now = after.files[name];
          const edits = fix.edits.filter(({ file }) => posix.relative(ROOT, file) === name);
          expect(commentsOf(name, now)).toEqual(expect.arrayContaining(commentsOf(name, old)));
          expect(/(?<!\r)\n/.test(now) && now.includes("\r\n")).toBe(false);
          // Only a fix that rewrites references may touch more than one top-level item.
          const touched = itemsOf(name, old).filter((item) => !now.includes(item));
          expect(touched.length).toBeLessThanOrEqual(
            ["moved", "mark-sensitive"].includes(fix.kind) ? edits.length : Math.min(1, edits.length),
          );
        }
      });
      await fc.assert(property, { seed: 5, numRuns: 6 });
    },
  );
});
