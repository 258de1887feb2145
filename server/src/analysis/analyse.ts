import { PlannedChanges } from "../changes/planned-changes";
import { Config } from "../config/config";
import { withBundled } from "../knowledge/bundled/schema";
import { NO_SCHEMA } from "../knowledge/schema";
import { RULES } from "../rules";
import type { Context, Rule } from "../rules/rule";
import { explainRefresh, explainResource } from "./causes";
import type { AnalysisInput } from "./input";
import { publish } from "./publish";
import type { Report } from "./report";
import { RuleRunner } from "./rule-runner";

/** The whole engine. Equal inputs give identical reports. */
export function analyse(input: AnalysisInput, rules: readonly Rule[] = RULES): Report {
  const context = contextOf(input);
  const runner = new RuleRunner(rules, context);
  if (context.changes) explainPlan(context.changes, runner);
  for (const block of context.code.blocks()) {
    if (block.scope.module.isOwned) runner.run((rule) => rule.checkBlock?.(block, context));
  }
  runner.run((rule) => rule.checkRoot?.(context));
  return publish(input, runner);
}

function contextOf(input: AnalysisInput): Context {
  const { root, files, plan, settings, documents, afterApply } = input;
  const isEditedSince = (file: string): boolean => input.editedAfterPlan(file) > 0;
  const code = new Config(root, files, plan && { variables: plan.variables, isEditedSince });
  const schema = withBundled(input.schema ?? NO_SCHEMA);
  const changes = plan && new PlannedChanges(plan, code, schema, isEditedSince);
  return { code, schema, settings, changes, documents, afterApply, wouldGitTrack: (file) => input.wouldGitTrack(file) };
}

function explainPlan(changes: PlannedChanges, runner: RuleRunner): void {
  const { context } = runner;
  runner.run((rule) =>
    rule.claimResources?.(changes, context).flatMap(({ resources, findings }) => {
      for (const resource of resources) resource.claimedBy ??= rule.id;
      return findings;
    }),
  );
  for (const resource of changes.all) explainResource(resource, runner);
  for (const resource of changes.refreshed) explainRefresh(resource);
  for (const resource of [...changes.all, ...changes.refreshed])
    runner.run((rule) => rule.checkChange?.(resource, context));
}
