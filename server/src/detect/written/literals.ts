// Secrets that are written out: in the code, its comments, its variable files, Terragrunt's files, and what it reads.
import { forEachCancellably } from "../../base/cancellation";
import { concatenated } from "../../base/collections";
import { gather, itemByItem } from "../../base/gather";
import type { Path } from "../../base/path";
import { once, onceOn } from "../../base/query";
import { unitFilesOf } from "../../eval/terragrunt/files";
import type { Schema } from "../../facts/schema";
import type { Config } from "../../modules/config";
import { gatherFromBlocks } from "../../modules/each-block";
import { isVariablesFile } from "../../modules/files";
import type { BlockInstance, ModuleInstance } from "../../modules/instances";
import { textOf } from "../../syntax/query";
import type { Attribute, Block, SourceFile } from "../../syntax/syntax";
import type { Credential } from "../credential";
import { mayHoldSecret } from "./candidates";
import { backendFilesOf, holderOf, holdersIn, variableFilesOf } from "./holders";
import { LiteralSearch } from "./literal-search";
import { TextSearch } from "./text-search";
import type { ValuePosition } from "./value-positions";
import { weighed } from "./weigh";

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

/** A query. */
export function literalSecretsOf(
  code: Config,
  schema: Schema,
  markedByPlan: () => readonly Sink[],
): () => readonly LiteralSecret[] {
  const search = new LiteralSearch(schema);
  const inBlocks = gatherFromBlocks(code, (block) =>
    block.module.isOwned && mayHoldSecret(block, schema) ? search.inHolder(holderOf(block)) : [],
  );
  const ownFiles = once(() => ownFilesOf(code));
  const inOtherFiles = once(
    () =>
      ownFiles().flatMap(({ file, module, medium }) =>
        medium === "code" ? [] : holdersIn(file, module, medium).flatMap((holder) => search.inHolder(holder)),
      ),
    itemByItem(),
  );
  const upstream = gatherFromBlocks(code, (block) => (mayHoldSecret(block, schema) ? search.upstreamOf(block) : []));
  const upstreamOfMarked = gather(markedByPlan, (sink) => search.upstreamOfMarked(sink));
  const literals = once(() =>
    weighed([...inBlocks(), ...inOtherFiles()], [...upstream(), ...upstreamOfMarked()], code, schema),
  );
  return once(() => inTexts(ownFiles()).addTo(literals()), itemByItem<LiteralSecret>());
}

function inTexts(files: readonly Holder[]): TextSearch {
  const texts = new TextSearch();
  forEachCancellably(files, ({ file, module, medium }) => {
    texts.inComments(file, module);
    texts.inRestOf(file, module);
    if (medium === "code") texts.inFilesReadBy(file, module);
    if (medium === "terragrunt") texts.inFilesReadByUnit(file, module);
  });
  return texts;
}

/** The secret as the code spells it, without quotes. */
export function secretText({ holder, valuePosition, credential, isEmbedded }: LiteralSecret): string {
  return !isEmbedded && valuePosition?.expression.kind === "string"
    ? valuePosition.expression.value
    : textOf(holder.file, credential);
}

/** A module's files come once for each call of it, since each call may have them read other files. */
function ownFilesOf(code: Config): Holder[] {
  const ofModules = concatenated(code.modules().map(holdersOfModule));
  const besideUnit = code.root.isOwned ? [] : code.variableFiles().filter(({ path }) => !code.isDownloaded(path));
  const ofUnit = [...unitFilesOf(code), ...besideUnit].map((file): Holder => ({
    medium: isVariablesFile(file.path) ? "variables" : "terragrunt",
    file,
    module: code.root,
  }));
  return [...ofModules, ...ofUnit];
}

const holdersOfModule = onceOn((module: ModuleInstance): Holder[] =>
  module.isOwned
    ? [
        ...module.module.files.map((file): Holder => ({ medium: "code", file, module })),
        ...variableFilesOf(module).map((file): Holder => ({ medium: "variables", file, module })),
        ...backendFilesOf(module).map((file): Holder => ({ medium: "backend", file, module })),
      ]
    : [],
);
