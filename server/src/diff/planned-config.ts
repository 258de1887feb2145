// The code with all that a plan tells about the run that made it.
import { once } from "../base/query";
import { Config, type Inputs } from "../modules/config";
import type { CodeFiles } from "../modules/files";
import type { Plan } from "../plan/model";
import { plannedAttributes } from "./plan-index";
import { isDefaultOverridden } from "./stale/settings";
import { provenFolderName } from "./working-folder";

export function plannedConfig(
  folder: string,
  files: CodeFiles,
  plan: Plan,
  isEditedSince: Inputs["isEditedSince"],
): Config {
  const code: Config = new Config(folder, files, {
    variables: plan.variables,
    isEditedSince,
    isDefaultOverridden: (variable) => isDefaultOverridden(variable, plan),
    attributesOf: plannedAttributes(plan),
    folderName: once(() => provenFolderName(code, plan)),
  });
  return code;
}
