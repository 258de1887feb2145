// The code that an evaluation has looked at. Most commits touch none of it, and need no evaluation of their own.
import { getOrCreate } from "../base/collections";
import { isCodeFile, isOverrideFile } from "../modules/files";
import { type Argument, type Declaration, Module, type Section } from "../modules/module";
import { firstReaching } from "../syntax/edit/layout";
import { textOf } from "../syntax/query";
import type { SourceFile } from "../syntax/syntax";
import { type Checkout, isHcl } from "./checkout";
import type { FileChange } from "./git";
import { folderOf, nameOf } from "./tree";

/** In one, a block's text may stand without being code. */
const BLOCK_COMMENT = /^[ \t]*\/\*/m;

/** Its paths are git's. */
export class Footprint {
  readonly #folders = new Set<string>();
  readonly #files = new Set<string>();
  readonly #searched = new Set<string>();
  /** By file, the texts of top-level blocks. */
  readonly #blocks = new Map<string, Set<string>>();
  /** By folder, the names that were looked for in vain. */
  readonly #sought = new Map<string, Set<string>>();

  constructor(private readonly checkout: Checkout) {}

  noteFolder(path: string): void {
    this.#folders.add(path);
  }

  noteFile(path: string): void {
    this.#files.add(path);
  }

  /** Code counts block by block. */
  noteParsed(path: string): void {
    if (!isPlainCode(path)) this.noteFile(path);
  }

  /** It matters which files there are at or below the path. */
  noteBelow(path: string): void {
    this.#searched.add(path);
  }

  noteBlock({ file, block }: Section): void {
    const path = this.checkout.pathOf(file.path);
    const text = textOf(file, block).replaceAll("\r\n", "\n");
    if (path !== undefined) getOrCreate(this.#blocks, path, () => new Set<string>()).add(text);
  }

  noteSought(folder: string, name: string): void {
    const path = this.checkout.pathOf(folder);
    if (path !== undefined) getOrCreate(this.#sought, path, () => new Set<string>()).add(name);
  }

  /** Whether the code before a change may be other than what was looked at. */
  isTouchedBy({ path, before, after }: FileChange): boolean {
    if (this.#files.has(path)) return true;
    if ((before === undefined || after === undefined) && this.#listsIt(path)) return true;
    const blocks = this.#blocks.get(path);
    const sought = this.#sought.size > 0 && path.endsWith(".tf") ? this.#sought.get(folderOf(path)) : undefined;
    if (!blocks && !sought) return false;
    const raw = before === undefined ? "" : this.checkout.commits.textOf(path, before, isHcl);
    const text = raw.includes("\r") ? raw.replaceAll("\r\n", "\n") : raw;
    for (const block of blocks ?? []) if (!holdsBlock(text, block)) return true;
    return [...(sought ?? [])].some((name) => text.includes(name));
  }

  /** A plain file of code that comes or goes matters only by its blocks. */
  #listsIt(path: string): boolean {
    if (!isPlainCode(path) && isHcl(path) && this.#folders.has(folderOf(path))) return true;
    return [...this.#searched].some((top) => top === "" || `${path}/`.startsWith(`${top}/`));
  }

  /** Whether it is a file of code in a module that was read. */
  isNear(path: string): boolean {
    return this.#files.has(path) || (isHcl(path) && this.#folders.has(folderOf(path)));
  }
}

function isPlainCode(path: string): boolean {
  return path.endsWith(".tf") && isCodeFile(nameOf(path)) && !isOverrideFile(path);
}

function holdsBlock(text: string, block: string): boolean {
  const at = text.indexOf(block);
  return (at === 0 || text[at - 1] === "\n") && !(text.includes("/*") && BLOCK_COMMENT.test(text.slice(0, at)));
}

/** A module that notes what is looked up in it. */
export class NotedModule extends Module {
  constructor(
    readonly plain: Module,
    private readonly footprint: Footprint,
  ) {
    super(plain.folder, plain.files, plain);
  }

  override find(name: string): Declaration | undefined {
    return findNoted(this.plain, name, this.footprint);
  }

  override local(name: string): Argument | undefined {
    const local = this.plain.local(name);
    const block = local && blockAround(local.file, local.attribute.end);
    if (local && block) this.footprint.noteBlock({ file: local.file, block });
    else this.footprint.noteSought(this.folder, name);
    return local;
  }

  override all(type: string): readonly Declaration[] {
    return this.plain.all(type);
  }
}

export function findNoted(module: Module, name: string, footprint: Footprint): Declaration | undefined {
  const declaration = module.find(name);
  for (const section of declaration?.sections ?? []) footprint.noteBlock(section);
  if (!declaration) footprint.noteSought(module.folder, name.slice(name.lastIndexOf(".") + 1));
  return declaration;
}

export function blockAround({ body: { blocks } }: SourceFile, offset: number): Section["block"] | undefined {
  const block = blocks[firstReaching(blocks, offset)];
  return block && block.start <= offset ? block : undefined;
}
