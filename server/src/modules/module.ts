import { posix } from "node:path";
import { getOrCreate, groupBy, isDefined } from "../base/collections";
import { asName, type NameText } from "../base/names";
import { once, oncePer, type QueryOptions } from "../base/query";
import { attributeOf, lacks, stringArgument, textOf } from "../syntax/query";
import type { Attribute, Block, SourceFile } from "../syntax/syntax";
import { type CodeFiles, codeFilesAmong, isOverrideFile } from "./files";

/** A block in its file. */
export interface Section {
  readonly file: SourceFile;
  readonly block: Block;
}

/** An argument in its file. */
export interface Argument {
  readonly file: SourceFile;
  readonly attribute: Attribute;
}

export const SAME_ARGUMENT: QueryOptions<Argument | undefined> = {
  isSame: (one, other) => one?.attribute === other?.attribute,
};

/** A top-level block. */
export interface Declaration extends Section {
  /** `aws_y.z`, `data.aws_y.z`, `var.x`, `module.x`, `output.x`, `provider.x.alias`; or a type such as `locals`. */
  readonly name: NameText;
  /** The block itself, then what override files merge into it. */
  readonly sections: readonly Section[];
}

/** What the files of one folder declare. */
export class Module {
  readonly #index = once(() => indexOf(this.files));
  readonly #byType = once(() => groupBy(this.declarations, ({ block }) => block.type.text));
  readonly #locals = once(() => new Map(this.all("locals").flatMap(localsIn)));
  readonly #resources = once(() => groupBy(this.all("resource"), ({ block }) => block.labels[0]?.text ?? ""));
  readonly #byFile = once(() => groupBy(this.declarations, ({ file }) => file.path));
  readonly #files: readonly SourceFile[];

  constructor(
    readonly folder: string,
    files: readonly SourceFile[],
  ) {
    this.#files = files;
  }

  get files(): readonly SourceFile[] {
    return this.#files;
  }

  get declarations(): readonly Declaration[] {
    return this.#index().declarations;
  }

  find(name: string): Declaration | undefined {
    return this.#index().named.get(name);
  }

  local(name: string): Argument | undefined {
    return this.#locals().get(name);
  }

  /** The blocks of one type, such as `resource` or `moved`. */
  all(type: string): readonly Declaration[] {
    return this.#byType().get(type) ?? [];
  }

  /** The blocks and the locals that more than one file declares, be it to override them. */
  repeatedNames(): readonly string[] {
    const locals = groupBy(this.all("locals").flatMap(localsIn), ([name]) => `local.${name}`);
    const repeated = [...locals].filter(([, all]) => all.some(([, { file }]) => file !== all[0]?.[1].file));
    return [...this.#index().repeated, ...repeated.map(([name]) => name)];
  }

  /** The `resource` blocks of one resource type. */
  resources(type: string): readonly Declaration[] {
    return this.#resources().get(type) ?? [];
  }

  declaredIn(path: string): readonly Declaration[] {
    return this.#byFile().get(path) ?? [];
  }
}

interface Index {
  readonly declarations: readonly Declaration[];
  readonly named: ReadonlyMap<string, Declaration>;
  readonly repeated: readonly string[];
}

function indexOf(files: readonly SourceFile[]): Index {
  const declarations: Declaration[] = [];
  const named = new Map<string, Declaration>();
  const repeated: string[] = [];
  for (const file of files) {
    const isOverride = isOverrideFile(file.path);
    for (const declaration of declarationsIn(file)) {
      const { name, block, sections } = declaration;
      const earlier = named.get(name);
      if (earlier && (isOverride || earlier.file !== file)) repeated.push(name);
      if (earlier && isOverride) {
        const merged = { ...earlier, sections: [...earlier.sections, ...sections] };
        declarations[declarations.indexOf(earlier)] = merged;
        named.set(name, merged);
        continue;
      }
      declarations.push(declaration);
      if (!earlier && block.labels.length > 0) named.set(name, declaration);
    }
  }
  return { declarations, named, repeated };
}

export const declarationsIn = oncePer((file: SourceFile): readonly Declaration[] =>
  file.body.blocks.map((block) => ({ file, block, name: declaredName(block), sections: [{ file, block }] })),
);

function localsIn({ file, block }: Section): [string, Argument][] {
  return block.body.attributes.map((attribute) => [attribute.name.text, { file, attribute }]);
}

export function declaredName(block: Block): NameText {
  const type = block.type.text;
  const labels = block.labels.map((label) => label.text);
  if (type === "resource") return asName(labels.join("."));
  const alias = type === "provider" ? stringArgument(block.body, "alias") : undefined;
  return asName([type === "variable" ? "var" : type, ...labels, alias].filter(isDefined).join("."));
}

/** The argument that takes effect: an override file's wins. */
export function argumentOf(sections: readonly Section[], name: string): Argument | undefined {
  for (let index = sections.length - 1; index >= 0; index--) {
    const section = sections[index];
    const attribute = section && !lacks(section.block, name) && attributeOf(section.block.body, name);
    if (attribute) return { file: section.file, attribute };
  }
  return undefined;
}

/** A block with thousands of instances may list them all, and each of them asks the same about it. */
const LONG_BLOCK = 4096;
const answersAbout = oncePer<Block, Map<unknown, boolean>>(() => new Map());

/** A search of the block's text, which is far cheaper than a walk of its tree. */
export function mentions({ sections }: Pick<Declaration, "sections">, pattern: Pick<RegExp, "test">): boolean {
  return sections.some(({ file, block }) => {
    const search = (): boolean => pattern.test(textOf(file, block));
    if (block.end - block.start < LONG_BLOCK) return search();
    return getOrCreate(answersAbout(block), pattern instanceof RegExp ? String(pattern) : pattern, search);
  });
}

/** Whether the block names anything that could lead outside it. Cheaper than finding out where. */
export function readsInputs(block: Pick<Declaration, "sections">): boolean {
  return mentions(block, /\b(?:local|var|module|each)\s*[.[]/);
}

/** Keyed by a folder's first file, so that an index is dropped with the text that it was built from. */
const indexes = new WeakMap<SourceFile, Module>();

/** By a folder's listing, which outlasts edits to its files. */
const codePaths = new WeakMap<readonly string[], readonly string[]>();

export function readModule(folder: string, source: CodeFiles): Module {
  const names = source.list(folder);
  const paths = getOrCreate(codePaths, names, () => codeFilesAmong(names).map((name) => posix.join(folder, name)));
  const files = paths.map((path) => source.parse(path)).filter(isDefined);
  const known = files[0] && indexes.get(files[0]);
  if (known?.files.length === files.length && known.files.every((file, index) => file === files[index])) return known;
  const module = new Module(folder, files);
  if (files[0]) indexes.set(files[0], module);
  return module;
}
