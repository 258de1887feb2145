// The search of text that is no argument's value: comments, files that the code reads, and any token that is left.
import { posix } from "node:path";
import { groupBy } from "../../base/collections";
import { oncePer } from "../../base/query";
import { filesReadIn, READS_FILE } from "../../eval/read-files";
import { assetsOf } from "../../eval/terragrunt/files";
import { blocksInFile } from "../../modules/each-block";
import { isCodeFile, isVariablesFile } from "../../modules/files";
import type { BlockInstance, ModuleInstance } from "../../modules/instances";
import type { SourceFile } from "../../syntax/syntax";
import type { Credential } from "../credential";
import { issuedIn, type Reader, type Searched, searched, wholeFileSecret } from "./assets";
import { hasTokenSign } from "./candidates";
import { secretsInComments } from "./comments";
import { apart } from "./in-text";
import type { Holder, LiteralSecret } from "./literals";
import { secretsInUnparsed } from "./unparsed";

export class TextSearch {
  readonly #found: LiteralSecret[] = [];
  readonly #commented = new Set<SourceFile>();
  readonly #swept = new Set<SourceFile>();
  readonly #read = new Set<string>();

  inComments(file: SourceFile, module: ModuleInstance): void {
    if (isNew(this.#commented, file)) this.#add({ medium: "comment", file, module }, secretsInComments(file));
  }

  /** Broken code, and tokens anywhere: an issuer's format needs no place to give it away. */
  inRestOf(file: SourceFile, module: ModuleInstance): void {
    if (!isNew(this.#swept, file)) return;
    this.#add({ medium: "text", file, module }, [...issuedInCode(file), ...secretsInUnparsed(file)]);
  }

  inFilesReadBy(file: SourceFile, module: ModuleInstance): void {
    if (!readsFiles(file)) return;
    for (const block of blocksInFile(module, file.path)) this.#inFilesReadIn(block);
  }

  #inFilesReadIn(block: BlockInstance): void {
    const { module } = block;
    for (const { path, call } of readBy(block)) {
      const asset = this.#search(path, call, module);
      if (!asset) continue;
      const { file, credentials } = asset;
      const found = credentials.length > 0 ? credentials : wholeFileSecret(file.text, call, block);
      this.#add({ medium: "read-file", file, module, block }, found);
    }
  }

  inFilesReadByUnit(unitFile: SourceFile, module: ModuleInstance): void {
    for (const path of assetsOf(unitFile, module.config)) {
      const asset = this.#search(path, unitFile, module);
      if (asset) this.#add({ medium: "read-file", file: asset.file, module }, asset.credentials);
    }
  }

  /** The literals' own secrets, and those found here that are none of them. */
  addTo(literals: readonly LiteralSecret[]): LiteralSecret[] {
    const evident = literals.filter(({ credential }) => credential.strength !== "faint");
    const byFile = groupBy([...evident, ...this.#found], ({ holder }) => holder.file.path);
    const distinct = [...byFile.values()].flatMap((secrets) =>
      apart(secrets.map((secret) => ({ ...secret.credential, secret }))).map(({ secret }) => secret),
    );
    return [...literals, ...distinct.filter(({ valuePosition }) => !valuePosition)];
  }

  /** Undefined for a file that has been searched, or will be as code, and for one that can't be read. */
  #search(path: string, reader: Reader, { config }: ModuleInstance): Searched | undefined {
    const name = posix.basename(path);
    if (isCodeFile(name) || isVariablesFile(name) || !isNew(this.#read, path)) return undefined;
    const text = config.files.readAsset?.(path);
    return text === undefined ? undefined : searched(path, text, reader);
  }

  #add(holder: Holder, credentials: readonly Credential[]): void {
    for (const credential of credentials) this.#found.push({ holder, credential, isEmbedded: true });
  }
}

function isNew<Item>(seen: Set<Item>, item: Item): boolean {
  return seen.size < seen.add(item).size;
}

const readBy = oncePer(filesReadIn);

const readsFiles = oncePer(({ text }: SourceFile): boolean => READS_FILE.test(text));

const issuedInCode = oncePer((file: SourceFile): Credential[] => issuedIn(file.text, hasTokenSign(file)));
