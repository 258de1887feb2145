// The other root modules that run or read a file, each in every environment that its own files show.
import { posix } from "node:path";
import { getOrCreate, isDefined } from "../../base/collections";
import { text } from "../../base/text";
import { unitFilesOf } from "../../eval/terragrunt/files";
import type { Others } from "../../fixes/surroundings";
import { isDataFile } from "../../fixes/trial/data-files";
import { inEnvironment } from "../../fixes/trial/edited";
import { Config } from "../../modules/config";
import { UNIT_FILE } from "../../modules/files";
import type { Host } from "../../workspace/host";
import type { RootFiles } from "../root-files";
import type { Root } from "../roots";
import { readUnit } from "../terragrunt";
import { OPEN_RUN, plainRun, type Run, runOfUnit, runWith } from "./runs";
import { alsoUse, linkTo, lyingOutside, othersAmong, otherUsersOf, sharingOf, unseenUsersOf } from "./sharing";
import { occupiedStates } from "./signs";
import type { Site } from "./site";

/** Each is parsed, and each edit is tried in it. */
const MOST_ROOTS = 200;

interface OtherRoot {
  readonly code: Config;
  readonly environments: readonly Config[];
}

export class OtherRoots {
  readonly #roots = new Map<string, OtherRoot>();

  constructor(
    private readonly files: RootFiles,
    private readonly host: Host,
  ) {}

  sharing(file: string): Others {
    const site = this.files.site();
    const users = otherUsersOf(file, site);
    // Through a link, they know the file by another path than the edit has.
    const canBeTried = (folder: string): boolean => isInSight(this.#rootAt(folder).code, file);
    if (linkTo(file, site, this.host) || users.length > MOST_ROOTS || !users.every(canBeTried))
      return { listed: [], unlisted: sharingOf(file, site, this.host) };

    const readers = isDataFile(file)
      ? othersAmong(site.repository.layoutAround(site.root.folder).fileReaders, site)
      : [];
    if (readers.length > MOST_ROOTS) {
      return { listed: [], unlisted: { why: text`too many root modules read files to try each`, isSeen: false } };
    }
    const roots = new Set([...users, ...readers.filter((folder) => mayRead(this.#rootAt(folder).code, file))]);
    const listed = [...roots].flatMap((folder) =>
      this.#rootAt(folder).environments.map((code) => ({ code, why: alsoUse([folder], file, site), isSeen: true })),
    );
    // Users in this repository explain why a file lies outside.
    const why = (roots.size > 0 ? undefined : lyingOutside(file, site)) ?? unseenUsersOf(file, site);
    return { listed, unlisted: why && { why, isSeen: false } };
  }

  #rootAt(folder: string): OtherRoot {
    return getOrCreate(this.#roots, folder, () => {
      const unit = this.files.list(folder).includes(UNIT_FILE) ? readUnit(folder, this.files, this.host) : undefined;
      const files = this.files.of(bareRoot(folder, unit?.source ?? folder, unit !== undefined));
      const code = new Config(unit?.source ?? folder, files);
      const all = unit ? [runOfUnit(code)] : runsOf(files.site());
      return { code, environments: all.map(({ sources }) => inEnvironment(code, sources)) };
    });
  }
}

function runsOf(site: Site): Run[] {
  const listed = [plainRun(site), ...site.variableFiles().named.map((file) => runWith(site, file))].filter(isDefined);
  return listed.length >= occupiedStates(site).length && site.lockedFiles().length === 0 ? listed : [OPEN_RUN];
}

function bareRoot(folder: string, codeFolder: string, isTerragrunt: boolean): Root {
  const holdings = { plans: [], documents: [], states: [], variableFiles: [], binaryPlans: [] };
  return { id: folder, folder, codeFolder, isRunnable: true, isTerragrunt, ...holdings };
}

/** False where the code that reaches the file is out of sight, as behind a unit's remote source. */
function isInSight(code: Config, file: string): boolean {
  if (isDataFile(file)) return code.root.module.files.length > 0;
  return code.modules().some(({ module }) => module.folder === posix.dirname(file));
}

/** A path can be put together in many ways, but its ending is written somewhere. */
function mayRead(code: Config, file: string): boolean {
  const ending = posix.extname(file) || posix.basename(file);
  const texts = [...code.modules().flatMap(({ module }) => module.files), ...code.variableFiles()];
  return [...texts, ...unitFilesOf(code)].some((source) => source.text.includes(ending));
}
