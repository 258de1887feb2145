import type { Problem } from "../base/problem";
import type { Steps } from "../base/steps";
import type { AttributeDiff } from "../changes/diff";
import type { BlockInstance } from "../config/term";
import type { Claim, Context, Finding, Rule, Search } from "../rules/rule";
import type { Value } from "../value/value";

export interface RuleFinding extends Finding {
  readonly rule: Rule;
  /** The file of the block that was being checked. Absent for what a rule finds in the whole plan or the whole tree. */
  readonly origin?: string;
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

  /** What the rules have found to be secret, for the gate to mask. */
  get secrets(): Value[] {
    return this.findings.flatMap(({ secrets }) => secrets ?? []);
  }

  report(rule: Rule, finding: Finding, block?: BlockInstance): void {
    this.findings.push({ ...finding, rule, origin: block?.declaration.file.path });
  }

  run(hook: (rule: Rule) => readonly Finding[] | undefined, block?: BlockInstance): void {
    for (const rule of this.rules) {
      for (const finding of this.attempt(rule, () => hook(rule)) ?? []) this.report(rule, finding, block);
    }
  }

  firstClaim(diff: AttributeDiff): { rule: Rule; claim: Claim } | undefined {
    for (const rule of this.rules) {
      const claim = rule.explain && this.attempt(rule, () => rule.explain?.(diff, this.context));
      if (claim) return { rule, claim };
    }
    return undefined;
  }

  *search<Item>(rule: Rule, hook: () => Search<Item> | undefined): Steps<readonly Item[]> {
    const search = this.attempt(rule, hook) ?? [];
    for (;;) {
      yield;
      if (!("next" in search)) return search;
      const step = this.attempt(rule, () => search.next());
      if (!step || step.done) return step?.value ?? [];
    }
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
