// Reads what lies around a root module, for the decision on whether a fix is safe.
import { getOrCreate } from "../../base/collections";
import { once } from "../../base/query";
import { text } from "../../base/text";
import type { Others, Sharing, Surroundings } from "../../fixes/surroundings";
import { isVariablesFile } from "../../modules/files";
import type { Host } from "../../workspace/host";
import type { RootFiles } from "../root-files";
import { circumstancesOf } from "./circumstances";
import { doubtAbout } from "./doubts";
import { otherEnvironments } from "./environments";
import { OtherRoots } from "./other-roots";
import { planStanding } from "./plan-standing";
import { sharingOf } from "./sharing";
import { signOfEnvironments } from "./signs";

export function surroundingsOf(files: RootFiles, host: Host): Surroundings {
  const site = files.site();
  const sharing = new Map<string, Sharing | undefined>();
  const sharers = new Map<string, Others>();
  const roots = new OtherRoots(files, host);
  const sign = once(() => signOfEnvironments(site));
  const environments = once(() => {
    const evidence = sign();
    return evidence ? otherEnvironments(files, evidence) : [];
  });
  return {
    circumstances: circumstancesOf(files),
    planStanding: once(() => planStanding(site)),
    sharingOf: (file) => getOrCreate(sharing, file, () => sharingOf(file, site, host)),
    signOfEnvironments: sign,
    otherRootModules: (file) => getOrCreate(sharers, file, () => roots.sharing(file)),
    otherEnvironments: (file) => ({ listed: environments().filter(({ unloaded }) => !unloaded.includes(file)) }),
    variableFilesOfPlan() {
      const all = site.variableFiles();
      return all.named.filter((file) => all.isNeeded(file) && !all.contradicts(file)).map(({ path }) => path);
    },
    unreadCode() {
      const locked = site.lockedFiles().find((file) => !isVariablesFile(file));
      return locked === undefined ? undefined : text`git-crypt has locked ${site.nameOf(locked)}`;
    },
    doubtAbout: (variable, file) => doubtAbout(site, variable, file),
  };
}
