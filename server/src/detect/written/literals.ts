// Secrets that are written out: in the code, its comments, its variable files, Terragrunt's files, and what it reads.
import { filterCancellably, forEachCancellably } from "../../base/cancellation";
import type { Path } from "../../base/path";
import { unitFilesOf } from "../../eval/terragrunt/files";
import type { Schema } from "../../facts/schema";
import type { Config } from "../../modules/config";
import { isVariablesFile } from "../../modules/files";
import type { BlockInstance, ModuleInstance } from "../../modules/instances";
import { textOf } from "../../syntax/query";
import type { Attribute, Block, SourceFile } from "../../syntax/syntax";
import { Secret } from "../../value/secret";
import { stringValue } from "../../value/value";
import type { Credential } from "../credential";
import { mayHoldSecret } from "./candidates";
import { backendFilesOf, holderOf, holdersIn, variableFilesOf } from "./holders";
import { LiteralSearch } from "./literal-search";
import { TextSearch } from "./text-search";
import type { ValuePosition } from "./value-positions";

/** `text` is any other part of a file of code, such as a description or a condition. */
export type Medium = "code" | "variables" | "backend" | "terragrunt" | "comment" | "read-file" | "text";

/** Where a secret is written. */
export interface Holder {
  readonly medium: Medium;
  readonly file: SourceFile;
  readonly module: ModuleInstance;
  /** The top-level block or assignment whose value it is. */
  readonly item?: Block | Attribute;
  /** The block of code that holds it, or that reads its file. */
  readonly block?: BlockInstance;
}

export interface LiteralSecret {
  readonly holder: Holder;
  /** Absent where it is no part of an argument's value. */
  readonly valuePosition?: ValuePosition;
  /** Its span is the whole literal, quotes included, unless `isEmbedded`. A faint one is only to be masked. */
  readonly credential: Credential;
  readonly isEmbedded: boolean;
  /** The place for a secret that it goes to, if that is what gives it away. */
  readonly sink?: Sink;
  /** A provider logs in with it, to whichever server the reader has. */
  readonly isLogin?: boolean;
}

export interface Sink {
  readonly block: BlockInstance;
  readonly path: Path;
}

export function literalSecretsOf(code: Config, schema: Schema, markedByPlan: readonly Sink[]): LiteralSecret[] {
  const literals = new LiteralSearch(schema);
  const texts = new TextSearch();
  const candidates = filterCancellably(code.blocks(), (block) => mayHoldSecret(block, schema));
  forEachCancellably(candidates.filter(isOwned), (block) => literals.inHolder(holderOf(block)));
  forEachCancellably(ownFilesOf(code), ({ file, module, medium }) => {
    if (medium !== "code") for (const holder of holdersIn(file, module, medium)) literals.inHolder(holder);
    texts.inComments(file, module);
    texts.inRestOf(file, module);
    if (medium === "code") texts.inFilesReadBy(file, module);
    if (medium === "terragrunt") texts.inFilesReadByUnit(file, module);
  });
  forEachCancellably(candidates, (block) => literals.upstreamOf(block));
  forEachCancellably(markedByPlan, (sink) => literals.upstreamOfMarked(sink));
  return texts.addTo(literals.secrets());
}

/** Only those that these blocks hold, read or use as secrets, and those in the comments of their files. */
export function literalSecretsAmong(blocks: readonly BlockInstance[], schema: Schema): LiteralSecret[] {
  const literals = new LiteralSearch(schema);
  const texts = new TextSearch();
  const candidates = blocks.filter((block) => mayHoldSecret(block, schema));
  for (const block of candidates) literals.inHolder(holderOf(block));
  for (const block of candidates) literals.upstreamOf(block);
  for (const block of blocks) {
    texts.inComments(block.declaration.file, block.module);
    texts.inFilesReadIn(block);
  }
  return texts.addTo(literals.secrets());
}

/** For the output mask to mask. */
export function secretValue(secret: LiteralSecret): Secret {
  return new Secret(stringValue(secretText(secret)));
}

/** The secret as the code spells it, without quotes. */
export function secretText({ holder, valuePosition, credential, isEmbedded }: LiteralSecret): string {
  return !isEmbedded && valuePosition?.expression.kind === "string"
    ? valuePosition.expression.value
    : textOf(holder.file, credential);
}

function isOwned({ module }: BlockInstance): boolean {
  return module.isOwned;
}

/** A module's files come once for each call of it, since each call may have them read other files. */
function ownFilesOf(code: Config): Holder[] {
  const ofModules = code
    .modules()
    .filter((module) => module.isOwned)
    .flatMap((module): Holder[] => [
      ...module.module.files.map((file): Holder => ({ medium: "code", file, module })),
      ...variableFilesOf(module).map((file): Holder => ({ medium: "variables", file, module })),
      ...backendFilesOf(module).map((file): Holder => ({ medium: "backend", file, module })),
    ]);
  const besideUnit = code.root.isOwned ? [] : code.variableFiles().filter(({ path }) => !code.isDownloaded(path));
  const ofUnit = [...unitFilesOf(code), ...besideUnit].map((file): Holder => ({
    medium: isVariablesFile(file.path) ? "variables" : "terragrunt",
    file,
    module: code.root,
  }));
  return [...ofModules, ...ofUnit];
}
