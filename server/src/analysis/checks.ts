// The order in which the rules' hooks run.
import { eachInSteps, type Steps } from "../base/steps";
import type { ChangedResource } from "../changes/changed-resource";
import { plannedAttributes } from "../changes/plan-index";
import { PlannedChanges } from "../changes/planned-changes";
import { withBundled } from "../knowledge/bundled/schema";
import { NO_SCHEMA } from "../knowledge/schema";
import { Config } from "../modules/config";
import { type BlockInstance, blocksOf, type ModuleInstance } from "../modules/instances";
import { Module } from "../modules/module";
import { RULES } from "../rules";
import type { Rule } from "../rules/rule";
import { explainRefresh, explainResource } from "./causes";
import type { AnalysisInput } from "./input";
import { RuleRunner } from "./rule-runner";

/** A copy of a folder writes its files one after the other, and no edit follows a plan so closely. */
const COPYING_MS = 50;

export function configFor(input: AnalysisInput): Config {
  const { root, files, plan } = input;
  return new Config(
    root,
    files,
    plan && { variables: plan.variables, isEditedSince: editedSince(input), attributesOf: plannedAttributes(plan) },
  );
}

/** One module at a time. Otherwise the first rule to ask would have the whole tree parsed in one go. */
export function* readModules(parent: ModuleInstance, read = new Set<Module>()): Steps {
  if (read.size === read.add(parent.module).size) return;
  for (const call of blocksOf(parent, parent.module.all("module"))) {
    const child = parent.config.calledBy(call);
    yield;
    if (child) yield* readModules(child, read);
  }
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

export function* checkAll(runner: RuleRunner): Steps {
  const { code, changes } = runner.context;
  if (changes) {
    yield* eachInSteps(changes.plan.changes, (change) => changes.resourceOf(change));
    for (const rule of RULES) yield* claimResources(rule, changes, runner);
    yield* eachInSteps(changes.refreshed, explainRefresh);
    yield* checkChanges([...changes.all, ...changes.refreshed], runner);
  }
  yield* checkBlocks(code.blocks(), runner);
  for (const rule of RULES) yield* checkRoot(rule, runner);
}

export function* checkChanges(resources: readonly ChangedResource[], runner: RuleRunner): Steps {
  yield* eachInSteps(resources, (resource) => explainResource(resource, runner));
  yield* eachInSteps(resources, (resource) => runner.checkChange(resource));
}

export function checkBlocks(blocks: readonly BlockInstance[], runner: RuleRunner): Steps {
  const owned = blocks.filter(({ module }) => module.isOwned);
  return eachInSteps(owned, (block) => runner.checkBlock(block));
}

function* claimResources(rule: Rule, changes: PlannedChanges, runner: RuleRunner): Steps {
  const claims = yield* runner.search(rule, () => rule.claimResources?.(changes, runner.context));
  for (const { resources, confidence, findings } of claims) {
    const claim = { rule: rule.id, confidence, isFixedInCode: findings.length === 0 };
    for (const resource of resources) resource.claim ??= claim;
    for (const finding of findings) runner.report(rule, finding);
  }
}

function* checkRoot(rule: Rule, runner: RuleRunner): Steps {
  const findings = yield* runner.search(rule, () => rule.checkRoot?.(runner.context));
  for (const finding of findings) runner.report(rule, finding);
  yield;
}

function editedSince(input: AnalysisInput): (file: string) => boolean {
  return (file) => input.editedAfterPlan(file) > COPYING_MS;
}
