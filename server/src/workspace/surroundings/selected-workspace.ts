// The workspace that a plan was made in, which the plan itself doesn't record.
import { posix } from "node:path";
import { firstMismatch } from "../../plan/json/stored-objects";
import type { Plan } from "../../plan/model";
import { backendOf, DEFAULT_WORKSPACE, localWorkspacesOf } from "./backend";
import { COPYING_MS } from "./plan-standing";
import type { Site } from "./site";

/** Undefined unless the files leave no doubt. A state counts before the selection, which `TF_WORKSPACE` overrides. */
export function workspaceOfPlan(site: Site): string | undefined {
  const { root, plan } = site;
  if (!plan || !root.isRunnable || root.isTerragrunt) return undefined;
  const { module } = site.code().root;
  // A remote run may have another name for its workspace than the one that is selected here.
  if (backendOf(module)?.labels[0]?.text === "remote") return undefined;
  const local = localWorkspacesOf(module, site.files);
  if (!local || site.states().length === 0) return selectionIn(site);
  const fitting = [...local].filter(([, file]) => startsFrom(plan.plan, file, site)).map(([name]) => name);
  if (fitting.length === 1) return fitting[0];
  const selected = selectionIn(site);
  return fitting.find((name) => name === selected);
}

/** A workspace that was never applied has no state file. One that can't be read may hold anything. */
function startsFrom(plan: Plan, file: string, site: Site): boolean {
  const state = site.states().find((one) => one.file === file) ?? { objects: new Map<string, unknown>() };
  return !state.objects || firstMismatch(plan, state.objects) === undefined;
}

/** What was selected after the plan says nothing about it. */
function selectionIn(site: Site): string | undefined {
  const file = posix.join(site.root.folder, ".terraform/environment");
  const name = site.read(file)?.trim();
  if (name === undefined || site.editedAfterPlan(file) > COPYING_MS) return undefined;
  return name || DEFAULT_WORKSPACE;
}
