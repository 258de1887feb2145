// Tries fixes on a scratch copy with a real plan, beside a plan of the same copy without them.
import { posix } from "node:path";
import type { Report } from "../../analysis/report";
import { Config } from "../../config/config";
import { type CodeFiles, codeFilesAmong } from "../../config/files";
import { readExpression } from "../../hcl/edit/layout";
import { blocksOf } from "../../hcl/query";
import { readPlanDocument } from "../../plan/read";
import { type AppliedFix, type Fixable, fixAll, type FixChoice, type Fixed, identityOf, type Texts } from "../fix-all";
import type { Failure } from "./failure";
import { brokenPromise, type Changes, changesOf, sideEffect } from "./promises";
import { makeCopy } from "./scratch-copy";
import type { Terraform } from "./terraform";

export interface Request {
  readonly files: CodeFiles;
  readonly code: Fixable;
  readonly choose: FixChoice;
  /** Edits that were made before, which both plans include. */
  readonly start: Texts;
}

/** `texts` and `applied` have only the fixes that held. */
export interface Verified extends Fixed {
  readonly rejected: readonly Rejection[];
}

export interface Rejection extends AppliedFix {
  readonly reason: string;
}

/** A failure means that nothing could be judged. */
export async function verifyFixes(terraform: Terraform, request: Request): Promise<Verified | Failure> {
  const all = fixAll(request.code, request.choose, request.start);
  if (all.applied.length === 0) return { ...all, rejected: [] };
  const refusal = refusalOf(terraform.setup.folder, request.files);
  if (refusal) return { advice: refusal, output: "" };
  return terraform.machine.withScratch(async (scratch) => {
    const bench = new Bench(terraform, request, scratch, all.texts);
    const unfixed = await bench.plan({ texts: request.start, applied: [] });
    return "advice" in unfixed ? unfixed : bench.sift(all.applied, unfixed);
  });
}

function refusalOf(folder: string, files: CodeFiles): string | undefined {
  const names = files.list(folder);
  if (names.includes("terragrunt.hcl")) {
    return "A Terragrunt unit can't be planned from a copy. Apply the fixes without verifying, and plan again.";
  }
  const settings = codeFilesAmong(names)
    .flatMap((name) => files.parse(posix.join(folder, name)) ?? [])
    .flatMap(({ body }) => blocksOf(body, "terraform"));
  const isRemote = settings.some(
    ({ body }) =>
      [...body.blocks.map(({ type }) => type), ...body.attributes.map(({ name }) => name)].some(
        ({ text }) => text === "cloud",
      ) || blocksOf(body, "backend").some(({ labels }) => labels[0]?.text === "remote"),
  );
  return isRemote ? "This root module plans remotely, which would upload the copy of its code." : undefined;
}

class Bench {
  readonly #config: Config;
  readonly #report: Report;
  readonly #copy: string;
  /** Every file that a fix may edit, as it is without any. A new one is empty. */
  readonly #unfixed: Texts;

  constructor(
    private readonly terraform: Terraform,
    private readonly request: Request,
    private readonly scratch: string,
    edited: Texts,
  ) {
    const { machine, setup } = terraform;
    const { files, code, start } = request;
    const blank = (file: string): string => (file.endsWith(".json") ? "{}" : "");
    this.#config = new Config(setup.folder, files);
    this.#report = code.analyse(start);
    this.#unfixed = new Map(
      [...edited.keys()].map((file) => [file, start.get(file) ?? code.read(file) ?? blank(file)]),
    );
    this.#copy = makeCopy(machine, this.#config, this.#unfixed, setup.varFiles ?? [], posix.join(scratch, "copy"));
  }

  /** One plan is enough when all hold. Otherwise each is tried on top of those that did. */
  async sift(fixes: readonly AppliedFix[], unfixed: Changes): Promise<Verified> {
    // A guard stops the plan, so nothing else can be judged beside it.
    const guards = fixes.filter(isGuard);
    const others = fixes.filter((fix) => !isGuard(fix));
    const allHold = others.length > 1 && (await this.#judge(others, unfixed)) === undefined;
    const held = allHold ? [...others] : [];
    const rejected: Rejection[] = [];
    for (const fix of allHold ? guards : [...others, ...guards]) {
      const reason = await this.#judge([...held.filter((other) => !isGuard(other)), fix], unfixed);
      if (reason === undefined) held.push(fix);
      else rejected.push({ ...fix, reason });
    }
    return { ...this.#apply(held), rejected };
  }

  async plan({ texts, applied }: Fixed): Promise<Changes | Failure> {
    const { machine, setup } = this.terraform;
    for (const [file, text] of [...this.#unfixed, ...texts]) {
      machine.write(posix.join(this.#copy, posix.relative(setup.folder, file)), text);
    }
    const file = posix.join(this.scratch, "plan.json");
    const failure = await this.terraform.plan(file, { copy: this.#copy, variables: extractedValues(applied) });
    if (failure) return failure;
    const { plans, problem } = await readPlanDocument(file, machine.chunks(file));
    return plans[0] ? changesOf(plans[0]) : { advice: problem?.message ?? "The program gave no plan.", output: "" };
  }

  async #judge(fixes: readonly AppliedFix[], unfixed: Changes): Promise<string | undefined> {
    const fixed = this.#apply(fixes);
    const plan = await this.plan(fixed);
    if (fixes.some(isGuard)) {
      return "advice" in plan && plan.output.includes("prevent_destroy") ? undefined : "the plan doesn't stop at it";
    }
    if ("advice" in plan) return `the plan fails with it: ${/Error: (.*)/.exec(plan.output)?.[1] ?? plan.advice}`;
    const broken = fixed.applied.map((fix) => brokenPromise(fix, unfixed, plan)).find((reason) => reason !== undefined);
    const effect = broken ?? sideEffect(fixed.applied, this.#report, unfixed, plan);
    return effect && this.terraform.setup.mask(effect);
  }

  #apply(fixes: readonly AppliedFix[]): Fixed {
    const { code, choose, start } = this.request;
    const wanted = new Set(fixes.map(({ finding }) => identityOf(finding)));
    return fixAll(code, (finding) => (wanted.has(identityOf(finding)) ? choose(finding) : undefined), start);
  }
}

function isGuard({ fix }: AppliedFix): boolean {
  return fix.kind === "prevent-destroy";
}

/** The variables that `extract-variable` adds have no default, so the plan gets the literals that they replace. */
function extractedValues(applied: readonly AppliedFix[]): Map<string, string> {
  const extractions = applied.filter(({ fix }) => fix.kind === "extract-variable");
  return new Map(
    extractions.flatMap(({ fix, replaced }) =>
      fix.edits.flatMap(({ newText }, index) => {
        const name = /\bvar\.([\w-]+)/.exec(newText)?.[1];
        const old = replaced[index];
        if (name === undefined || !old) return [];
        const literal = readExpression(old);
        return [[name, literal?.kind === "string" ? literal.value : old] as const];
      }),
    ),
  );
}
