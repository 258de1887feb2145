import { posix } from "node:path";
import { isDefined } from "../base/collections";
import { attributeOf, stringArgument } from "../hcl/query";
import type { Attribute, Block, SourceFile } from "../hcl/syntax";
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

/** A top-level block. */
export interface Declaration extends Section {
  /** `aws_y.z`, `data.aws_y.z`, `var.x`, `module.x`, `output.x`, `provider.x.alias`; or a type such as `locals`. */
  readonly name: string;
  /** The block itself, then what override files merge into it. */
  readonly sections: readonly Section[];
}

/** What the files of one folder declare. */
export class Module {
  readonly declarations: Declaration[] = [];
  readonly #named = new Map<string, Declaration & { sections: Section[] }>();
  readonly #locals = new Map<string, Argument>();

  constructor(
    readonly folder: string,
    readonly files: readonly SourceFile[],
  ) {
    for (const file of files) for (const block of file.body.blocks) this.#declare({ file, block });
  }

  find(name: string): Declaration | undefined {
    return this.#named.get(name);
  }

  local(name: string): Argument | undefined {
    return this.#locals.get(name);
  }

  /** The blocks of one type, such as `resource` or `moved`. */
  all(type: string): Declaration[] {
    return this.declarations.filter(({ block }) => block.type.text === type);
  }

  #declare(section: Section): void {
    const { file, block } = section;
    if (block.type.text === "locals") {
      for (const attribute of block.body.attributes) this.#locals.set(attribute.name.text, { file, attribute });
    }
    const name = declaredName(block);
    const earlier = block.labels.length > 0 ? this.#named.get(name) : undefined;
    if (earlier && isOverrideFile(file.path)) {
      earlier.sections.push(section);
      return;
    }
    const declaration = { ...section, name, sections: [section] };
    this.declarations.push(declaration);
    if (!earlier && block.labels.length > 0) this.#named.set(name, declaration);
  }
}

function declaredName(block: Block): string {
  const [type, labels] = [block.type.text, block.labels.map((label) => label.text)];
  if (type === "resource") return labels.join(".");
  const alias = type === "provider" ? stringArgument(block.body, "alias") : undefined;
  return [type === "variable" ? "var" : type, ...labels, alias].filter(isDefined).join(".");
}

/** The argument that takes effect: an override file's wins. */
export function argumentOf(sections: readonly Section[], name: string): Argument | undefined {
  for (const { file, block } of sections.toReversed()) {
    const attribute = attributeOf(block.body, name);
    if (attribute) return { file, attribute };
  }
  return undefined;
}

/** Keyed by a folder's first file, so that an index is dropped with the text that it was built from. */
const indexes = new WeakMap<SourceFile, Module>();

export function readModule(folder: string, source: CodeFiles): Module {
  const files = codeFilesAmong(source.list(folder))
    .map((name) => source.parse(posix.join(folder, name)))
    .filter(isDefined);
  const known = files[0] && indexes.get(files[0]);
  if (known?.files.length === files.length && known.files.every((file, index) => file === files[index])) return known;
  const module = new Module(folder, files);
  if (files[0]) indexes.set(files[0], module);
  return module;
}
