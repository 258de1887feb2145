// The literals of a root module that stand in a protected place, or that flow into one.
import { posix } from "node:path";
import { getOrCreate } from "../../base/collections";
import { anySign } from "../../base/matches";
import { lastName } from "../../base/path";
import type { Span } from "../../base/position";
import { bodyOf, scopeIn } from "../../eval/evaluate";
import type { Evaluated } from "../../eval/evaluated";
import { evaluatorOf } from "../../eval/module-evaluator";
import { filesReadIn } from "../../eval/read-files";
import type { Site } from "../../eval/scope";
import { type Source, sourcesOf } from "../../eval/sources";
import { assetsOf, unitFilesOf } from "../../eval/terragrunt/files";
import { nameOfVariable } from "../../eval/variable-files";
import type { Schema } from "../../facts/schema";
import type { Config } from "../../modules/config";
import { isVariablesFile } from "../../modules/files";
import { type BlockInstance, blocksOf, instanceOf, keywordOf, typeOf } from "../../modules/instances";
import { type Declaration, mentions, Module } from "../../modules/module";
import { isMarkedSensitive } from "../../modules/sensitive";
import { isDocument } from "../../syntax/documents/document";
import { keyAround, literalOf, valueLiteralsOf } from "../../syntax/literals";
import { childrenOf, expressionsIn, textOf, walk } from "../../syntax/query";
import type { Expression, SourceFile } from "../../syntax/syntax";
import { stringValue } from "../../value/value";
import { SETTING_SIGN } from "../chart-settings";
import { IDIOM_SIGN } from "../forms/idioms";
import { PGPASS_SIGN } from "../forms/pgpass";
import { CREDENTIAL_HINT, isDescriptive } from "../masked-names";
import { NEIGHBOUR_SIGN } from "../neighbours";
import { marksOfBlock } from "../places/block-marks";
import { CodeWalk, type Occupant } from "../places/in-code";
import { namedPartsOfFile } from "../places/in-data-files";
import { protectedPartsOf } from "../places/in-documents";
import { hiddenInReadFile } from "../places/in-read-files";
import { hides, inside, type Marks, NO_MARKS, type Spot, spotNamed, TOP } from "../places/place";
import { COMMAND_SIGN } from "../text/commands";
import { hasTelltale } from "../written/candidates";
import type { Sighting } from "./sighting";

/** Each is also a telltale, for which every block has been searched already. */
const NAMES_PLACE = anySign([CREDENTIAL_HINT, IDIOM_SIGN, COMMAND_SIGN, PGPASS_SIGN, SETTING_SIGN, NEIGHBOUR_SIGN]);
const MAKES_PLACE = /ephemeral|base64|bcrypt|templatefile|"-\w|[}"sv]@|\\u/i;
/** The arguments of a variable or an output that may hold its value. A type holds one in `optional()`. */
const HOLDS_VALUE = new Set(["default", "type", "value"]);
const VARIABLE_OPTION = /^(?:-var[= ])?([\w-]+)=(.+)$/s;
/** Stands for all of a variable, among the names of its parts. */
const WHOLE = "";

/** By root variable, the names of its parts that flow into a protected place. Each var file fills them anew. */
export type InputParts = Map<string, Set<string>>;

export class CodeSecrets {
  readonly sightings: Sighting[] = [];
  /** The `random_` resources whose result fills a protected place. */
  readonly generators = new Set<Declaration>();
  /** The paths of the other files that the code reads. */
  readonly readFiles = new Set<string>();
  readonly #literals = new Map<SourceFile, Set<Span>>();
  /** A protected place could not be followed to its end, so any literal may be the one that fills it. */
  #gaveUp = false;

  constructor(
    private readonly code: Config,
    private readonly schema: Schema,
    readonly inputs: InputParts = new Map(),
  ) {}

  static inputsOf(all: readonly CodeSecrets[]): InputParts {
    const inputs: InputParts = new Map();
    for (const secrets of all) if (secrets.inputs.size > 0) addAll(inputs, secrets.inputs);
    return inputs;
  }

  /** For the spans that all of them hide. */
  static merged(code: Config, schema: Schema, all: readonly CodeSecrets[]): CodeSecrets {
    const merged = new CodeSecrets(code, schema, CodeSecrets.inputsOf(all));
    for (const secrets of all) {
      addAll(merged.#literals, secrets.#literals);
      for (const path of secrets.readFiles) merged.readFiles.add(path);
      merged.#gaveUp ||= secrets.#gaveUp;
    }
    return merged;
  }

  get isEmpty(): boolean {
    const sets = [this.generators, this.readFiles, this.#literals, this.inputs];
    return this.sightings.length === 0 && !this.#gaveUp && sets.every(({ size }) => size === 0);
  }

  /** The literals, with their quotes. The file may be one that wasn't searched, or an edited version of one that was. */
  spansIn(file: SourceFile): Span[] {
    if (this.#gaveUp) return valueLiteralsOf(file);
    const searched = this.code.sourceFiles().find(({ path }) => path === file.path);
    if (searched === file) return this.#spansIn(file);
    const folder = posix.dirname(file.path);
    const module = this.code.modules().find((other) => other.module.folder === folder) ?? this.code.root;
    const alone = new CodeSecrets(this.code, this.schema, structuredClone(this.inputs));
    for (const block of blocksOf(module, new Module(folder, [file]).declarations)) alone.searchBlock(block);
    alone.searchAssignments(file);
    // References still lead to the old text, so a literal that flows somewhere is known by its spelling.
    const earlier = searched ? [this, alone].flatMap((search) => search.#spansIn(searched)) : [];
    const spellings = new Set(earlier.map((span) => searched && textOf(searched, span)));
    const carried = expressionsIn(file.body).flatMap((value) => walk(value));
    return [...alone.#spansIn(file), ...carried.filter((expression) => spellings.has(textOf(file, expression)))];
  }

  /** For any text of a file that the code reads. */
  spansInReadFile(path: string, text: string): Span[] {
    const isLost = this.#gaveUp && this.readFiles.has(path);
    return isLost ? [{ start: 0, end: text.length }] : hiddenInReadFile(path, text, this.#literals);
  }

  searchBlock(block: BlockInstance): void {
    const keyword = keywordOf(block);
    if (keyword === "variable" || keyword === "output") {
      this.#searchDeclared(block);
      return;
    }
    const marks = marksOfBlock(block, this.schema);
    if (marks !== NO_MARKS || mayProtect(block)) this.#walk(marks).body(bodyOf(block));
    for (const { path } of filesReadIn(block)) this.readFiles.add(path);
  }

  /** A var file, or a file of Terragrunt with its `inputs`. After the blocks, which show where each variable goes. */
  searchAssignments(file: SourceFile): void {
    for (const { name, value } of file.body.attributes) {
      const isInputs = name.text === "inputs" && !isVariablesFile(file.path);
      const objects = isInputs ? [value, ...childrenOf(value)] : [];
      for (const entry of objects.flatMap((object) => (object.kind === "object" ? object.entries : []))) {
        if (entry.key.kind === "string") this.#searchInput(entry.key.value, file, entry.value);
      }
      this.#searchInput(name.text, file, value);
    }
    if (/TF_VAR_|-var\b/.test(file.text)) this.#searchCommandLines(file);
  }

  /** A file under git-crypt is there for its secrets, whatever they are called. Its settings stay readable. */
  searchEncrypted(file: SourceFile): void {
    const walk = new CodeWalk(NO_MARKS, ({ site, spot: { name } }) => {
      const text = literalOf(site.expression);
      if (text !== undefined) this.sightings.push({ value: stringValue(text), name, isMember: true });
    });
    const scope = scopeIn(this.code.root, file);
    for (const { name, value } of file.body.attributes)
      walk.expression({ expression: value, scope }, spotNamed(name.text));
    for (const block of file.body.blocks) walk.body({ sections: [{ file, block }], scopeIn: () => scope });
  }

  /** After the other blocks, as for `searchAssignments`. */
  searchDefaults(): void {
    for (const name of this.inputs.keys()) {
      const variable = this.code.root.module.find(`var.${name}`);
      if (variable) this.#searchDeclared(instanceOf(variable, this.code.root));
    }
  }

  /** Terragrunt's inputs may come from any file, and by any way. */
  searchUnit(): void {
    const { root, files } = this.code;
    for (const file of unitFilesOf(this.code)) for (const path of assetsOf(file, this.code)) this.readFiles.add(path);
    for (const variable of files.unit ? root.module.all("variable") : []) {
      const name = nameOfVariable(variable);
      const spot = spotNamed(name, this.marksOfInput(name));
      if (spot.protection) this.follow(evaluatorOf(root).named(variable.name), spot);
    }
  }

  /** Finds the literals that a protected place is filled from. */
  follow(value: Evaluated, spot: Spot, isDerived = false): void {
    for (const source of sourcesOf(value, { everyBranch: true })) {
      this.#gaveUp ||= source.kind === "untraced";
      if (source.isSelector) continue;
      const at = source.position.reduce((outer, step) => inside(outer, step), spot);
      const derived = isDerived || source.isDerived;
      const name = source.trail.findLast((hop) => hop.name !== undefined)?.name ?? "";
      // A host's name is as often built into a connection string as a password is.
      if (!at.protection || (derived && isDescriptive(name))) continue;
      if (source.kind === "literal") this.#note({ site: source.site, spot: at, isDerived: derived });
      if (derived) continue;
      this.#noteInput(source);
      if (source.kind === "block" && typeOf(source.block).startsWith("random_"))
        this.generators.add(source.block.declaration);
    }
  }

  /** What marks the parts of a root variable, wherever its value comes from. */
  marksOfInput(name: string): Marks {
    const variable = this.code.root.module.find(`var.${name}`);
    if (variable && isMarkedSensitive(variable)) return () => true;
    const parts = this.inputs.get(name);
    return parts ? (path) => parts.has(WHOLE) || parts.has(lastName(path)) : NO_MARKS;
  }

  #spansIn(file: SourceFile): Span[] {
    return [...(this.#literals.get(file) ?? [])];
  }

  #searchDeclared({ declaration, sections, module }: BlockInstance): void {
    const name = declaration.block.labels[0]?.text ?? "";
    const isInput = declaration.block.type.text === "variable" && module === this.code.root;
    const marks = isMarkedSensitive(declaration) ? () => true : isInput ? this.marksOfInput(name) : NO_MARKS;
    if (marks === NO_MARKS && !mayProtect(declaration)) return;
    for (const { file, block } of sections) {
      const scope = scopeIn(module, file);
      for (const attribute of block.body.attributes) {
        const site = { expression: attribute.value, scope };
        if (HOLDS_VALUE.has(attribute.name.text)) this.#walk(marks).expression(site, spotNamed(name, marks));
      }
      for (const check of block.body.blocks) {
        this.#walk(NO_MARKS).body({ sections: [{ file, block: check }], scopeIn: () => scope }, TOP);
      }
    }
  }

  /** Terragrunt's `extra_arguments` set variables through the environment, and with `-var`. */
  #searchCommandLines(file: SourceFile): void {
    const scope = scopeIn(this.code.root, file);
    for (const expression of expressionsIn(file.body).flatMap((value) => walk(value))) {
      for (const { key, value } of expression.kind === "object" ? expression.entries : []) {
        const name = /^TF_VAR_(.+)/.exec(literalOf(key) ?? "")?.[1];
        if (name !== undefined) this.#searchInput(name, file, value);
      }
      const [, name, value] = VARIABLE_OPTION.exec(literalOf(expression) ?? "") ?? [];
      if (name === undefined || value === undefined || !hides(spotNamed(name, this.marksOfInput(name)), value))
        continue;
      this.#hide(file, expression);
      this.#sight({ expression, scope }, { value: stringValue(value), name, isMember: true });
    }
  }

  #searchInput(name: string, file: SourceFile, expression: Expression): void {
    const marks = this.marksOfInput(name);
    const site = { expression, scope: scopeIn(this.code.root, file) };
    this.#walk(marks).expression(site, spotNamed(name, marks));
  }

  #walk(marks: Marks): CodeWalk {
    return new CodeWalk(marks, (occupant) => {
      const { site, spot, isDerived } = occupant;
      if (literalOf(site.expression) === undefined) this.follow(site.scope.evaluate(site.expression), spot, isDerived);
      else this.#note(occupant);
    });
  }

  #note({ site, spot, isDerived }: Occupant): void {
    const text = literalOf(site.expression);
    if (text === undefined) return;
    for (const part of protectedPartsOf(text)) {
      this.#sight(site, { value: stringValue(part.text), name: part.name, isMember: true });
      // An escape or an encoding hides where in the source the part stands.
      if (!textOf(site.scope.file, site.expression).includes(part.text)) this.#hide(site.scope.file, site.expression);
    }
    if (!hides(spot, text)) return;
    this.#hide(site.scope.file, site.expression);
    const isMember = isDerived || spot.isMember || spot.protection !== "marked";
    this.#sight(site, { value: stringValue(text), name: isDerived ? "" : spot.name, isMember });
  }

  #hide(file: SourceFile, span: Span): void {
    getOrCreate(this.#literals, file, () => new Set()).add(span);
  }

  /** What a downloaded module spells out is public. A file that it reads may be the user's. */
  #sight({ scope: { file, module } }: Site, sighting: Sighting): void {
    if (isDocument(file) ? !this.code.isDownloaded(file.path) : module.isOwned) this.sightings.push(sighting);
  }

  #noteInput(source: Source): void {
    const variable = source.trail.findLast(({ kind }) => kind === "variable")?.declaration;
    if (!variable || this.code.root.module.find(variable.name) !== variable) return;
    const part =
      source.kind === "input"
        ? lastName(source.path)
        : source.kind === "literal" && keyAround(source.site.scope.file, source.site.expression);
    if (part !== false) getOrCreate(this.inputs, nameOfVariable(variable), () => new Set()).add(part);
  }
}

/** What a file that the code reads gives a credential's name is a secret, wherever the code takes it. */
export function sightingsInReadFile(path: string, code: Config): Sighting[] {
  const text = code.isDownloaded(path) ? "" : (code.files.readAsset?.(path) ?? "");
  const whole = text && code.files.isEncrypted?.(path) ? [{ value: stringValue(text), name: "", isMember: false }] : [];
  const parts = namedPartsOfFile(path, text);
  return [...whole, ...parts.map(({ text: part, name }) => ({ value: stringValue(part), name, isMember: true }))];
}

function mayProtect(block: Pick<Declaration, "sections">): boolean {
  return mentions(block, MAKES_PLACE) || (block.sections.some(hasTelltale) && mentions(block, NAMES_PLACE));
}

function addAll<Key, Item>(sets: Map<Key, Set<Item>>, others: ReadonlyMap<Key, ReadonlySet<Item>>): void {
  for (const [key, items] of others) for (const item of items) getOrCreate(sets, key, () => new Set()).add(item);
}
