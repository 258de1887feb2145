// Reads what lies around a root module, for the decision on whether a fix is safe.
import { getOrCreate, once } from "../../base/collections";
import { text } from "../../base/text";
import type { Sharing, Surroundings } from "../../fixes/surroundings";
import { isVariablesFile } from "../../modules/files";
import type { Host } from "../../workspace/host";
import { doubtAbout, otherEnvironment } from "./environments";
import { planStanding } from "./plan-standing";
import { sharingOf } from "./sharing";
import type { Site } from "./site";

export function surroundingsOf(site: Site, host: Host): Surroundings {
  const sharing = new Map<string, Sharing | undefined>();
  const environments = new Map<string, Sharing | undefined>();
  const { root, repository } = site;
  return {
    circumstances: { editedAfterPlan: (file) => site.editedAfterPlan(file), isTerragrunt: root.isTerragrunt },
    planStanding: once(() => planStanding(site)),
    sharingOf: (file) => getOrCreate(sharing, file, () => sharingOf(file, root.folder, repository, host)),
    otherEnvironment: (file, variable) =>
      getOrCreate(environments, `${variable ?? ""} ${file}`, () => otherEnvironment(site, file, variable)),
    unreadCode: () => {
      const locked = site.lockedFiles().find((file) => !isVariablesFile(file));
      return locked === undefined ? undefined : text`git-crypt has locked ${site.nameOf(locked)}`;
    },
    doubtAbout: (variable, file) => doubtAbout(site, variable, file),
  };
}
