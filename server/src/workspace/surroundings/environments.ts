// The other environments of a root module, as far as its files list them.
import { identifier } from "../../base/names";
import { text } from "../../base/text";
import { VariableFiles } from "../../eval/variable-files";
import type { Environment, Sharing } from "../../fixes/surroundings";
import { inEnvironment } from "../../fixes/trial/edited";
import { Config } from "../../modules/config";
import type { Plan } from "../../plan/model";
import type { RootFiles } from "../root-files";
import { localWorkspacesOf } from "./backend";
import { isSecret, OPEN_RUN, plainRun, type Run, runWith } from "./runs";
import {
  occupiedStates,
  otherPlans,
  otherVariableFiles,
  overridingFile,
  runningWith,
  runningWithout,
  signOfHiddenValues,
} from "./signs";
import type { Site } from "./site";

export type ListedEnvironment = Environment & Pick<Run, "unloaded">;

/** `sign` is the evidence that there are any. Where the var files don't account for them all, one stands for all. */
export function otherEnvironments(files: RootFiles, sign: Sharing): ListedEnvironment[] {
  const site = files.site();
  const code = new Config(site.root.codeFolder, files);
  const listed = otherRuns(site);
  const runs = listed.length > 0 ? listed : [{ ...OPEN_RUN, ...sign }];
  const workspaces = otherWorkspaces(site, files.workspace());
  // With more var files than workspaces, some are given in a workspace that can't be told.
  return (workspaces.length >= runs.length ? workspaces : [undefined]).flatMap((workspace) =>
    runs.map(({ sources, why, ...run }) => ({
      ...run,
      why: workspace !== undefined && listed.length === 0 ? text`there is a workspace ${identifier(workspace)}` : why,
      code: inEnvironment(code, sources, workspace),
    })),
  );
}

/** Empty unless they account for every state and every plan. */
function otherRuns(site: Site): (Run & Sharing)[] {
  const runs = otherVariableFiles(site).map((file) => ({ ...runWith(site, file), why: runningWith(site, file) }));
  const overriding = overridingFile(site);
  const count = runs.length + Number(overriding !== undefined);
  const isWhole = count >= Math.max(1, occupiedStates(site).length - 1) && !signOfHiddenValues(site);
  if (!isWhole || !otherPlans(site).every((plan) => isAccountedFor(plan, site))) return [];

  const own = overriding ?? site.variableFiles().named.find((file) => site.variableFiles().isNeeded(file));
  // What the automatic files leave out may come from the shell.
  const plain = own && (plainRun(site) ?? (overriding && { ...OPEN_RUN, unloaded: [own.path] }));
  const all = plain ? [...runs, { ...plain, why: runningWithout(site, own) }] : runs;
  return all.map((run) => ({ ...run, isSeen: true }));
}

function isAccountedFor({ variables }: Plan, site: Site): boolean {
  const { root } = site.code();
  const { automatic, named } = site.variableFiles();
  const files = new VariableFiles(root, [...automatic, ...named], variables);
  return root.module.all("variable").every((variable) => isSecret(variable) || files.accountsFor(variable));
}

/** Empty unless each other state is a local workspace's. */
function otherWorkspaces(site: Site, own: string | undefined): string[] {
  const occupied = new Set<string>(occupiedStates(site));
  const workspaces = [...(localWorkspacesOf(site.code().root.module, site.files) ?? [])].filter(([, state]) =>
    occupied.has(site.nameOf(state)),
  );
  const isWhole = own !== undefined && workspaces.length === occupied.size;
  return isWhole ? workspaces.map(([name]) => name).filter((name) => name !== own) : [];
}
