// The order in which the rules' hooks run. Each pause is a point at which a caller may do other work, or give up.
import type { ChangedResource } from "../changes/changed-resource";
import { PlannedChanges } from "../changes/planned-changes";
import { Config } from "../config/config";
import type { BlockInstance } from "../config/term";
import { withBundled } from "../knowledge/bundled/schema";
import { NO_SCHEMA } from "../knowledge/schema";
import { RULES } from "../rules";
import { explainRefresh, explainResource } from "./causes";
import type { AnalysisInput } from "./input";
import { RuleRunner } from "./rule-runner";

/** A copy of a folder writes its files one after the other, and no edit follows a plan so closely. */
const COPYING_MS = 50;

export type Steps<Result = void> = Generator<undefined, Result>;

export function finish<Result>(steps: Steps<Result>): Result {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

export function runnerFor(input: AnalysisInput): RuleRunner {
  const { root, files, plan, settings, documents, afterApply } = input;
  const isEditedSince = (file: string): boolean => input.editedAfterPlan(file) > COPYING_MS;
  const wouldGitTrack = (file: string): boolean => input.wouldGitTrack(file);
  const code = new Config(root, files, plan && { variables: plan.variables, isEditedSince });
  const schema = withBundled(input.schema ?? NO_SCHEMA);
  const changes = plan && new PlannedChanges(plan, code, schema, isEditedSince);
  return new RuleRunner(RULES, { code, schema, settings, changes, documents, afterApply, wouldGitTrack });
}

export function* checkAll(runner: RuleRunner): Steps {
  const { context } = runner;
  const { code, changes } = context;
  if (changes) {
    claimResources(changes, runner);
    for (const resource of changes.refreshed) explainRefresh(resource);
    yield* checkChanges([...changes.all, ...changes.refreshed], runner);
  }
  yield* checkBlocks(code.blocks(), runner);
  for (const chosen of RULES.filter((rule) => "checkRoot" in rule)) {
    runner.run((rule) => (rule === chosen ? rule.checkRoot?.(context) : []));
    yield;
  }
}

export function* checkChanges(resources: readonly ChangedResource[], runner: RuleRunner): Steps {
  for (const resource of resources) {
    explainResource(resource, runner);
    yield;
  }
  for (const resource of resources) {
    runner.run((rule) => rule.checkChange?.(resource, runner.context), resource.block);
    yield;
  }
}

export function* checkBlocks(blocks: readonly BlockInstance[], runner: RuleRunner): Steps {
  for (const block of blocks.filter(({ scope }) => scope.module.isOwned)) {
    runner.run((rule) => rule.checkBlock?.(block, runner.context), block);
    yield;
  }
}

function claimResources(changes: PlannedChanges, runner: RuleRunner): void {
  runner.run((rule) =>
    rule.claimResources?.(changes, runner.context).flatMap(({ resources, confidence, findings }) => {
      for (const resource of resources.filter(({ claimedBy }) => !claimedBy)) {
        [resource.claimedBy, resource.claimConfidence] = [rule.id, confidence];
      }
      return findings;
    }),
  );
}
