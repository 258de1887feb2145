// Which folders may know the secrets of a file. The file may lie anywhere, so no walk goes far.
import { posix } from "node:path";
import { isCodeFile, UNIT_FILE } from "../modules/files";
import type { FileStore } from "./file-store";
import { repositoryOf } from "./git";
import type { Host } from "./host";
import { isUnder, upwards } from "./paths";

/** Outside a repository, a folder may be the user's home. This still reaches `envs/prod` and `terraform.tfstate.d/a`. */
const DEPTH_OUTSIDE = 2;
const DEPTH_IN_REPOSITORY = 4;
const HEIGHT_OUTSIDE = 4;
const SKIPPED = /^(?:\.|node_modules$)/;

export class Neighbourhood {
  constructor(
    private readonly host: Host,
    private readonly files: FileStore,
  ) {}

  /** The root module that the folder lies in. Failing that, those beside it, and those at the working folder. */
  foldersAround(folder: string, workingFolder = folder): string[] {
    const own = this.#around(folder);
    const isInRoot = this.#above(folder).some((above) => this.#hasCode(above));
    const isWorkedIn = !isInRoot || this.#hasCode(workingFolder);
    return [...new Set([folder, ...own, ...(isWorkedIn ? this.#around(workingFolder) : [])])];
  }

  #around(folder: string): string[] {
    const above = this.#above(folder);
    const roots = above.filter((one) => this.#hasCode(one));
    const isInRepository = repositoryOf(folder, this.host) !== undefined;
    if (roots.length > 0) return roots.flatMap((root) => this.#relatedBelow(root, isInRepository));
    for (const top of isInRepository ? above : [folder]) {
      const related = this.#relatedBelow(top, isInRepository);
      if (related.length > 0) return related;
    }
    return [];
  }

  /** Nothing where there is no code. A repository may keep its plans and var files anywhere. */
  #relatedBelow(top: string, isInRepository: boolean): string[] {
    const tree = this.#treeOf(top, isInRepository ? DEPTH_IN_REPOSITORY : DEPTH_OUTSIDE);
    const withCode = tree.filter((one) => this.#hasCode(one));
    return isInRepository && withCode.length > 0
      ? tree
      : tree.filter((one) => withCode.some((root) => isUnder(root, one)));
  }

  #above(folder: string): string[] {
    const top = repositoryOf(folder, this.host);
    return upwards(folder).filter((above, height) =>
      top === undefined ? height <= HEIGHT_OUTSIDE : isUnder(top, above),
    );
  }

  #treeOf(folder: string, depth: number): string[] {
    const inner =
      depth === 0 ? [] : this.files.entries(folder).filter((one) => one.isFolder && !SKIPPED.test(one.name));
    return [folder, ...inner.flatMap(({ name }) => this.#treeOf(posix.join(folder, name), depth - 1))];
  }

  #hasCode(folder: string): boolean {
    return this.files.list(folder).some((name) => isCodeFile(name) || name === UNIT_FILE);
  }
}
