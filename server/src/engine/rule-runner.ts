import { Cancelled } from "../base/cancellation";
import type { Problem } from "../base/problem";
import type { ChangedResource } from "../diff/changed-resource";
import type { AttributeDiff } from "../diff/diff";
import type { BlockInstance } from "../modules/instances";
import type { Claim, Context, Finding, Rule } from "../rules/rule";

export interface RuleFinding extends Finding {
  readonly rule: Rule;
  /** The file of the block that was being checked. Absent for what a rule finds in the whole plan or the whole tree. */
  readonly origin?: string;
}

/** Calls the rules' hooks and collects what they find. A rule that throws loses its own findings, and no others. */
export class RuleRunner {
  readonly findings: RuleFinding[] = [];
  readonly #failures = new Map<Rule, Problem>();
  readonly #explainers: readonly Rule[];
  readonly #changeRules: readonly Rule[];
  readonly #blockRules: readonly Rule[];

  constructor(
    rules: readonly Rule[],
    readonly context: Context,
  ) {
    this.#explainers = rules.filter((rule) => "explain" in rule);
    this.#changeRules = rules.filter((rule) => "checkChange" in rule);
    this.#blockRules = rules.filter((rule) => "checkBlock" in rule);
  }

  get problems(): Problem[] {
    return [...this.#failures.values()];
  }

  report(rule: Rule, finding: Finding, block?: BlockInstance): void {
    this.findings.push({ ...finding, rule, origin: block?.declaration.file.path });
  }

  checkChange(resource: ChangedResource): void {
    for (const rule of this.#changeRules)
      this.#run(rule, () => rule.checkChange?.(resource, this.context), resource.block);
  }

  checkBlock(block: BlockInstance): void {
    for (const rule of this.#blockRules) this.#run(rule, () => rule.checkBlock?.(block, this.context), block);
  }

  firstClaim(diff: AttributeDiff): { rule: Rule; claim: Claim } | undefined {
    for (const rule of this.#explainers) {
      const claim = this.attempt(rule, () => rule.explain?.(diff, this.context));
      if (claim) return { rule, claim };
    }
    return undefined;
  }

  attempt<Result>(rule: Rule, work: () => Result): Result | undefined {
    try {
      return work();
    } catch (error) {
      if (error instanceof Cancelled) throw error;
      // The error's message may quote a value, so only its kind is told.
      const kind = error instanceof Error ? error.name : "an error";
      const message = `The rule ${rule.id} failed with ${kind}, so some of its findings may be missing. This is a bug in driftlens.`;
      this.#failures.set(rule, { file: this.context.code.folder, message });
      return undefined;
    }
  }

  #run(rule: Rule, hook: () => readonly Finding[] | undefined, block: BlockInstance | undefined): void {
    this.attempt(rule, hook)?.forEach((finding) => this.report(rule, finding, block));
  }
}
