import type { Problem } from "../base/problem";
import type { AttributeDiff } from "../changes/diff";
import type { Claim, Context, Finding, Rule } from "../rules/rule";

export interface RuleFinding extends Finding {
  readonly rule: Rule;
}

/** Calls the rules' hooks and collects what they find. A rule that throws loses its own findings, and no others. */
export class RuleRunner {
  readonly findings: RuleFinding[] = [];
  readonly #failures = new Map<Rule, Problem>();

  constructor(
    private readonly rules: readonly Rule[],
    readonly context: Context,
  ) {}

  get problems(): Problem[] {
    return [...this.#failures.values()];
  }

  report(rule: Rule, finding: Finding): void {
    this.findings.push({ ...finding, rule });
  }

  run(hook: (rule: Rule) => readonly Finding[] | undefined): void {
    for (const rule of this.rules) {
      for (const finding of this.attempt(rule, () => hook(rule)) ?? []) this.report(rule, finding);
    }
  }

  firstClaim(diff: AttributeDiff): { rule: Rule; claim: Claim } | undefined {
    for (const rule of this.rules) {
      const claim = rule.explain && this.attempt(rule, () => rule.explain?.(diff, this.context));
      if (claim) return { rule, claim };
    }
    return undefined;
  }

  attempt<Result>(rule: Rule, work: () => Result): Result | undefined {
    try {
      return work();
    } catch (error) {
      // The error's message may quote a value, so only its kind is told.
      const kind = error instanceof Error ? error.name : "an error";
      const message = `The rule ${rule.id} failed with ${kind}, so some of its findings may be missing. This is a bug in driftlens.`;
      this.#failures.set(rule, { file: this.context.code.folder, message });
      return undefined;
    }
  }
}
