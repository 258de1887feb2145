// A root module in the work tree, in a commit, or before the first commit.
import { posix } from "node:path";
import { getOrCreate, groupBy } from "../base/collections";
import { Config } from "../modules/config";
import { isCodeFile, isVariablesFile } from "../modules/files";
import { type Module, readModule } from "../modules/module";
import type { SourceFile } from "../syntax/syntax";
import { type Checkout, OutOfScope } from "./checkout";
import type { Logged } from "./commits";
import { Footprint, NotedModule } from "./footprint";
import { type FileChange, HistoryGap } from "./git";
import { OldFiles } from "./old-files";
import type { Run } from "./run";
import { folderOf, Tree } from "./tree";

/** What the revisions of one root module share. */
export interface Lineage {
  readonly checkout: Checkout;
  readonly run: Run;
  /** As the plan has it. */
  readonly code: Config;
  readonly revisions: Map<string, Revision>;
}

export interface Evaluation {
  readonly code: Config;
  readonly footprint: Footprint;
  /** Whether a module that was read has a syntax error. */
  readonly isBroken: () => boolean;
  /** The files of those modules. */
  readonly filesRead: () => SourceFile[];
}

export interface Parent {
  readonly revision: Revision;
  /** Absent where they aren't listed, and anything may differ. */
  readonly changes?: readonly FileChange[];
}

const WORK_TREE = "work tree";
const NOTHING = "nothing";

export class Revision {
  #commit: Logged | undefined;
  #evaluation: Evaluation | undefined;
  #parents: readonly Parent[] | undefined;

  private constructor(
    private readonly lineage: Lineage,
    readonly id: string,
    /** Where the root module lay then. */
    private readonly folder: string,
    /** Each renaming of a var file since, newest first. */
    private readonly renamed: readonly (readonly [string, string])[] = [],
  ) {}

  static ofWorkTree(lineage: Lineage): Revision {
    return new Revision(lineage, WORK_TREE, lineage.code.folder);
  }

  static ofCommit(lineage: Lineage, id: string, folder = lineage.code.folder, renamed?: Revision["renamed"]): Revision {
    return getOrCreate(lineage.revisions, id, () => new Revision(lineage, id, folder, renamed));
  }

  evaluation(): Evaluation {
    return (this.#evaluation ??= this.#evaluate());
  }

  /** Undefined for the work tree. */
  get commit(): Logged | undefined {
    if (this.id === WORK_TREE || this.id === NOTHING) return undefined;
    return (this.#commit ??= this.lineage.checkout.commits.get(this.id));
  }

  /** The first is the one that it goes on from, and the others are merged into it. */
  get parents(): readonly Parent[] {
    return (this.#parents ??= this.#findParents());
  }

  /** Where one of its files lies today, if it has moved with the root module. */
  readonly today = (file: string): string => {
    const isMoved = file === this.folder || file.startsWith(`${this.folder}/`);
    return isMoved ? this.lineage.code.folder + file.slice(this.folder.length) : file;
  };

  #findParents(): Parent[] {
    const { lineage, commit, folder } = this;
    const { commits } = lineage.checkout;
    if (this.id === NOTHING) return [];
    if (!commit) return [{ revision: Revision.ofCommit(lineage, commits.head) }];
    if (commit.steps.length === 0 && commits.isShallow()) throw new HistoryGap("shallow");
    if (commit.steps.length === 0) return [{ revision: Revision.ofCommit(lineage, NOTHING, folder) }];
    return commit.steps.map(({ parent, changes }) => {
      const former = this.#folderBefore(parent, changes);
      const renamed =
        former === folder && changes.some(({ after }) => !after)
          ? [...this.renamed, ...renamedVariableFiles(changes)]
          : this.renamed;
      return {
        revision: Revision.ofCommit(lineage, parent, former, renamed),
        changes: former === folder ? changes : undefined,
      };
    });
  }

  /** Where the commit brings all of its code, the folder that loses most files of the same names. */
  #folderBefore(parent: string, changes: readonly FileChange[]): string {
    const { checkout, code } = this.lineage;
    const own =
      changes.some(({ before }) => before === undefined) && !code.files.unit ? checkout.pathOf(this.folder) : undefined;
    const added = changes.filter(({ before, path }) => before === undefined && folderOf(path) === own);
    const names = new Set(added.map(({ path }) => posix.basename(path)));
    if (own === undefined || ![...names].some(isCodeFile)) return this.folder;
    if (checkout.commits.treeOf(parent).filesIn(own).some(isCodeFile)) return this.folder;
    const { git, scope } = checkout.commits;
    const [all = []] = scope === "" ? [changes] : git.differences([[this.id, parent]], "");
    const gone = all.filter(({ after, path }) => after === undefined && names.has(posix.basename(path)));
    const blobs = new Set(added.map(({ after }) => after));
    // Environments often have the same files, and then only their folders' names tell them apart.
    const likeness = ([folder, files]: readonly [string, readonly FileChange[]]): number =>
      files.length + files.filter(({ before }) => blobs.has(before)).length + sharedWords(folder, own) / 100;
    const [best, second] = [...groupBy(gone, ({ path }) => folderOf(path))].sort((a, b) => likeness(b) - likeness(a));
    if (!best || (second && likeness(second) === likeness(best))) return this.folder;
    if (scope !== "" && !`${best[0]}/`.startsWith(`${scope}/`)) throw new OutOfScope(best[0]);
    return posix.resolve(this.folder, posix.relative(`/${own}`, `/${best[0]}`));
  }

  #formerName(file: string): string {
    const path = this.renamed.length > 0 ? this.lineage.checkout.pathOf(file) : undefined;
    const former = this.renamed.reduce((name, [to, from]) => (name === to ? from : name), path ?? "");
    return path === undefined ? file : posix.resolve(file, posix.relative(`/${path}`, `/${former}`));
  }

  #evaluate(): Evaluation {
    const { checkout, run, code } = this.lineage;
    const footprint = new Footprint(checkout);
    const tree = (): Tree => (this.id === NOTHING ? Tree.of([]) : checkout.commits.treeOf(this.id));
    const files = this.id === WORK_TREE ? code.files : new OldFiles(checkout, tree(), footprint, this.today);
    const read: Module[] = [];
    const moduleIn = (folder: string): Module => {
      const module = readModule(folder, files);
      read.push(module);
      return new NotedModule(module, footprint);
    };
    return {
      code: new Config(
        this.folder,
        files,
        run.inputsFor(this.folder, files, (file) => this.#formerName(file)),
        moduleIn,
        code,
      ),
      footprint,
      filesRead: () => read.flatMap((module) => module.files),
      isBroken: () => read.some((module) => module.files.some(({ errors }) => errors.length > 0)),
    };
  }
}

function sharedWords(one: string, other: string): number {
  const words = new Set(one.split(/[/_.-]/));
  return other.split(/[/_.-]/).filter((word) => words.has(word)).length;
}

/** By their paths in git, the var files that a commit renames: to the one that it deletes with the same content or name. */
function renamedVariableFiles(changes: readonly FileChange[]): [string, string][] {
  const own = changes.filter(({ path }) => isVariablesFile(path));
  const [added, gone] = [own.filter(({ before }) => !before), own.filter(({ after }) => !after)];
  return added.flatMap(({ path, after }) => {
    const isNamesake = (one: FileChange): boolean => posix.basename(one.path) === posix.basename(path);
    const candidates = [
      gone.filter(({ before }) => before === after),
      gone.filter(isNamesake),
      added.length === 1 ? gone : [],
    ];
    const [former] = candidates.find(({ length }) => length === 1) ?? [];
    return former ? [[path, former.path]] : [];
  });
}
