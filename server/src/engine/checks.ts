// The order in which the rules' hooks run.
import { forEachCancellably } from "../base/cancellation";
import type { ChangedResource } from "../diff/changed-resource";
import { PlannedChanges } from "../diff/planned-changes";
import { plannedConfig } from "../diff/planned-config";
import { withBundled } from "../facts/bundled/schema";
import { NO_SCHEMA } from "../facts/schema";
import { Config } from "../modules/config";
import type { BlockInstance } from "../modules/instances";
import { RULES } from "../rules";
import type { Rule } from "../rules/rule";
import { explainRefresh, explainResource } from "./causes";
import type { AnalysisInput } from "./input";
import { RuleRunner } from "./rule-runner";

/** A copy of a folder writes its files one after the other, and no edit follows a plan so closely. */
const COPYING_MS = 50;

export function configFor(input: AnalysisInput): Config {
  const { root, files, plan } = input;
  return plan ? plannedConfig(root, files, plan, editedSince(input)) : new Config(root, files);
}

export function runnerFor(input: AnalysisInput, code: Config): RuleRunner {
  const { plan, settings, documents, afterApply } = input;
  const schema = withBundled(input.schema ?? NO_SCHEMA);
  const changes = plan && new PlannedChanges(plan, code, schema, editedSince(input), input.madeAt);
  return new RuleRunner(RULES, {
    code,
    schema,
    settings,
    changes,
    documents,
    afterApply,

    wouldGitTrack: (file) => input.wouldGitTrack(file),
    isTrackedThoughIgnored: (file) => input.isTrackedThoughIgnored?.(file) ?? false,
    sampleKindOf: (file) => input.sampleKindOf?.(file),
  });
}

export function checkAll(runner: RuleRunner): void {
  const { code, changes } = runner.context;
  if (changes) {
    forEachCancellably(changes.plan.changes, (change) => changes.resourceOf(change));
    forEachCancellably(RULES, (rule) => claimResources(rule, changes, runner));
    forEachCancellably(changes.refreshed, explainRefresh);
    checkChanges([...changes.all, ...changes.refreshed], runner);
  }
  checkBlocks(code.blocks(), runner);
  forEachCancellably(RULES, (rule) => checkRoot(rule, runner));
}

export function checkChanges(resources: readonly ChangedResource[], runner: RuleRunner): void {
  forEachCancellably(resources, (resource) => explainResource(resource, runner));
  forEachCancellably(resources, (resource) => runner.checkChange(resource));
}

export function checkBlocks(blocks: readonly BlockInstance[], runner: RuleRunner): void {
  const owned = blocks.filter(({ module }) => module.isOwned);
  forEachCancellably(owned, (block) => runner.checkBlock(block));
}

function claimResources(rule: Rule, changes: PlannedChanges, runner: RuleRunner): void {
  const claims = runner.attempt(rule, () => rule.claimResources?.(changes, runner.context)) ?? [];
  for (const { resources, confidence, findings } of claims) {
    const claim = { rule: rule.id, confidence, isFixedInCode: findings.length === 0 };
    for (const resource of resources) resource.claim ??= claim;
    for (const finding of findings) runner.report(rule, finding);
  }
}

function checkRoot(rule: Rule, runner: RuleRunner): void {
  const findings = runner.attempt(rule, () => rule.checkRoot?.(runner.context)) ?? [];
  for (const finding of findings) runner.report(rule, finding);
}

function editedSince(input: AnalysisInput): (file: string) => boolean {
  return (file) => input.editedAfterPlan(file) > COPYING_MS;
}
