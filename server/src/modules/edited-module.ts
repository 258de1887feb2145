// A module with edits made in memory. Only the blocks that they touch are parsed, and the rest is the original's.
import { getOrCreate, groupBy } from "../base/collections";
import { applyEdits, type Edit } from "../base/edit";
import { once } from "../base/query";
import { firstReaching } from "../syntax/edit/layout";
import { type Window, windowsOf } from "../syntax/edit/windows";
import { parseHcl } from "../syntax/parse";
import { attributeOf } from "../syntax/query";
import { type Block, LEFT_OUT, type SourceFile } from "../syntax/syntax";
import { type Argument, type Declaration, declarationsIn, declaredName, Module, type Section } from "./module";

/** Its `files` are still the original's, and a rewritten block lies in a file that holds little else. */
export class EditedModule extends Module {
  /** The new version of each block that may have one. */
  readonly rewritten = new Map<Block, Section>();
  /** The files that the edits leave with an error, or without one of their blocks. */
  readonly broken: string[] = [];
  readonly #added: Declaration[] = [];
  readonly #versions = new Map<Declaration, Declaration>();
  readonly #byType = new Map<string, readonly Declaration[]>();
  readonly #declarations = once(() => this.#versionsOf(this.original.declarations, () => true));

  constructor(
    private readonly original: Module,
    edits: readonly Edit[],
  ) {
    super(original.folder, original.files);
    for (const [path, own] of groupBy(edits, ({ file }) => file)) {
      const file = original.files.find((one) => one.path === path) ?? parseHcl(path, "");
      // An error anywhere may mean that the tree doesn't show where the blocks end.
      const windows = file.errors.length > 0 ? [{ start: 0, text: file.text, edits: own }] : windowsOf(file, own);
      for (const window of windows) this.#rewrite(file, window);
    }
  }

  /** What has become of one of the original's declarations. */
  versionOf(declaration: Declaration): Declaration {
    if (!declaration.sections.some(({ block }) => this.rewritten.has(block))) return declaration;
    return getOrCreate(this.#versions, declaration, () => {
      const sections = declaration.sections.map((section) => this.rewritten.get(section.block) ?? section);
      return { ...declaration, ...sections[0], sections };
    });
  }

  override get declarations(): readonly Declaration[] {
    return this.#declarations();
  }

  override find(name: string): Declaration | undefined {
    const declaration = this.original.find(name);
    return declaration ? this.versionOf(declaration) : this.#added.find((added) => added.name === name);
  }

  override local(name: string): Argument | undefined {
    const local = this.original.local(name);
    if (!local) return super.local(name);
    const { blocks } = local.file.body;
    const holder = blocks[firstReaching(blocks, local.attribute.end)];
    const section = holder && this.rewritten.get(holder);
    const attribute = section && attributeOf(section.block.body, name);
    return section ? attribute && { file: section.file, attribute } : local;
  }

  override all(type: string): readonly Declaration[] {
    return getOrCreate(this.#byType, type, () =>
      this.#versionsOf(this.original.all(type), ({ block }) => block.type.text === type),
    );
  }

  override resources(type: string): readonly Declaration[] {
    const isOfType = ({ block }: Declaration): boolean =>
      block.type.text === "resource" && block.labels[0]?.text === type;
    return this.#versionsOf(this.original.resources(type), isOfType);
  }

  override declaredIn(path: string): readonly Declaration[] {
    return this.#versionsOf(this.original.declaredIn(path), ({ file }) => file.path === path);
  }

  #versionsOf(originals: readonly Declaration[], isAlike: (added: Declaration) => boolean): Declaration[] {
    return [...originals.map((declaration) => this.versionOf(declaration)), ...this.#added.filter(isAlike)];
  }

  #rewrite(file: SourceFile, window: Window): void {
    const fragment = parseHcl(file.path, applyEdits(window.text, window.edits));
    // Blocks such as `locals` have no name of their own, so namesakes are paired in order.
    const unpaired = groupBy(blocksIn(file, window).reverse(), declaredName);
    for (const declaration of declarationsIn(fragment)) {
      const old = unpaired.get(declaration.name)?.pop();
      if (old) this.rewritten.set(old, { file: fragment, block: declaration.block });
      else this.#added.push(declaration);
    }
    if (errorsIn(fragment) > errorsIn(file) || [...unpaired.values()].flat().length > 0) this.broken.push(file.path);
  }
}

function blocksIn({ body: { blocks }, syntax }: SourceFile, { start, text, edits }: Window): Block[] {
  const end = start + text.length;
  // In JSON syntax, a window around one block has a header that is not the file's.
  if (syntax === "json" && start !== 0) {
    const index = firstReaching(blocks, start + (edits[0]?.start ?? 0));
    return blocks.slice(index, index + 1);
  }
  return blocks.slice(firstReaching(blocks, start + 1), firstReaching(blocks, end + 1));
}

function errorsIn({ errors }: SourceFile): number {
  return errors.filter(({ message }) => message !== LEFT_OUT).length;
}
