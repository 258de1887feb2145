// The evaluator and `terraform console` get the same generated expressions. SEED and ROUNDS ask for others, or more.
import { describe, expect, onTestFinished, test } from "vitest";
import { isError, isKnown, marksIn, SENSITIVE } from "../../server/src/eval/evaluated";
import { jsonOf } from "../../server/src/eval/functions/encode-json";
import { LIBRARY } from "../../server/src/eval/functions/library";
import { evaluated } from "../support/expressions";
import { generate, type Generated, HIDE } from "./expressions/generate";
import { FILES } from "./expressions/grammar";
import { Project } from "./project.mjs";

const SEED = Number(process.env.SEED ?? 20_240_229);
const ROUNDS = Number(process.env.ROUNDS ?? 24);
const MODULE = { ...FILES, "main.tf": 'locals { template = "<$${a}>" }\n' };
const COLLECTIONS = ["list", "set", "map"];
const FAILS = "fails";

/** A value as JSON, then its kind of collection, and whether all of it is sensitive, or a part. */
function outcomeOf(value) {
  if (isError(value)) return FAILS;
  const { kind } = value.data;
  const marks = [value.marks, marksIn(value)].map((some) => (some & SENSITIVE) !== 0);
  return [jsonOf(value), COLLECTIONS.includes(kind) ? kind : "", ...marks].join("\t");
}

/** The same, as one run of Terraform sees each expression. */
function outcomesInTerraform(expressions: string[]): string[] {
  const kind = COLLECTIONS.map((name) => `\${try(v != null && v == to${name}(v), false) ? "${name}" : ""}`).join("");
  const outcome = `"\${jsonencode(v)}\\t${kind}\\t\${issensitive(v)}\\t\${issensitive(jsonencode(v))}"`;
  const attempts = expressions.map((text) => `try([${text.replaceAll(HIDE, "")}], []),\n`).join("");
  const outcomes = `[for a in [\n${attempts}] : try([for v in a : ${outcome}][0], "${FAILS}")]`;
  const project = new Project("terraform", { ...MODULE, "outcomes.tf": `locals {\noutcomes = ${outcomes}\n}\n` });
  onTestFinished(() => project.remove());
  return JSON.parse(
    Buffer.from(project.console("nonsensitive(base64encode(jsonencode(local.outcomes)))"), "base64").toString(),
  );
}

/** `ours` is undefined where the evaluator doesn't know. */
function compare(expressions: Generated[]) {
  const real = outcomesInTerraform(expressions.map(({ text }) => text));
  return expressions.map(({ text, operands }, index) => {
    const value = evaluated(text, MODULE);
    return { text, operands, ours: isKnown(value) ? outcomeOf(value) : undefined, real: real[index] };
  });
}

const hasValue = (outcome?: string) => outcome !== undefined && outcome !== FAILS;

/**
 * A result can be known though an operand isn't, as in `true ? 1 : x`. The evaluator then takes it that the operand
 * brings no failure and no mark, and that its type turns no number or bool into a string, nor a list into a set.
 */
function agrees({ text, operands, ours, real }): boolean {
  if (ours === undefined || ours === real) return true;
  const hasUnknown = text.includes(HIDE) || operands.some((operand) => !isKnown(evaluated(operand, MODULE)));
  const mayHaveFailed = real === FAILS || /\b(try|can)\(.*( \? |coalesce\()/s.test(text);
  const becameSet = real.includes("\tset\t") && !ours.includes("\tset\t");
  const untyped = (outcome: string) => outcome.split("\t")[0].replace(/\\*"/g, "");
  return hasUnknown && (mayHaveFailed || becameSet || untyped(ours) === untyped(real));
}

/** The simplest come first. */
function expectAgreement(results) {
  const lines = results
    .filter((result) => !agrees(result))
    .map(({ text, ours, real }) => `${text}\n  evaluator: ${ours}\n  Terraform: ${real}`);
  const simplest = lines.sort((one, other) => one.length - other.length).slice(0, 50);
  expect(lines.length, simplest.join("\n")).toBe(0);
}

describe("the evaluator and Terraform", () => {
  test("agree on every known value, and on what fails", () => {
    const results = compare(generate(SEED, ROUNDS));
    expectAgreement(results);
    const known = results.filter(({ ours }) => hasValue(ours));
    expect(known.length / results.filter(({ real }) => hasValue(real)).length).toBeGreaterThan(0.95);

    const answered = new Set(known.map(({ text }) => text.split("(")[0]));
    const unanswered = [...LIBRARY.keys(), "try", "can", "convert"].filter((name) => !answered.has(name));
    expect(unanswered.sort()).toEqual(["bcrypt", "plantimestamp", "timestamp", "uuid"]);
  });

  test("agree on what is known though an operand isn't", () => {
    const results = compare(generate(SEED + 1, ROUNDS, 0.2).filter(({ text }) => text.includes(HIDE)));
    expectAgreement(results);
    expect(results.filter(({ ours }) => hasValue(ours)).length).toBeGreaterThan(100);
  });
});
