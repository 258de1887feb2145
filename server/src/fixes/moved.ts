import { compareVersions, validate } from "compare-versions";
import { posix } from "node:path";
import { groupBy, isDefined } from "../base/collections";
import type { Edit } from "../base/edit";
import { oncePer } from "../base/query";
import type { Config } from "../modules/config";
import { isOverrideFile } from "../modules/files";
import type { Module } from "../modules/module";
import { type Endpoint, formatEndpoint, moduleOf } from "../modules/moved";
import type { Plan } from "../plan/model";
import { appendBlocks } from "../syntax/edit/body";
import type { SourceFile } from "../syntax/syntax";

/** Both ends are whole addresses, from the root module. */
export interface Move {
  readonly from: Endpoint;
  readonly to: Endpoint;
}

const OWN_FILE = "moved.tf";

const movedFileOf = oncePer((module: Module) => module.files.find(isMovedFile));

export function knowsMovedBlocks({ toolVersion }: Plan): boolean {
  return toolVersion === undefined || !validate(toolVersion) || compareVersions(toolVersion, "1.1.0") >= 0;
}

/** Writes each move in the nearest module that holds both of its ends. Undefined unless all can be written. */
export function writeMoves(code: Config, moves: readonly Move[]): Edit[] | undefined {
  const placed = moves.map((move) => place(code, move));
  const edits = [...groupBy(placed, ({ path }) => path)].map(([path, blocks]) => {
    const newText = [...new Set(blocks.map(({ block }) => block))].join("\n");
    const file = code.files.parse(path);
    return file ? appendBlocks(file, newText) : [{ file: path, start: 0, end: 0, newText }];
  });
  return edits.length > 0 && edits.every(isDefined) ? edits.flat() : undefined;
}

function place(code: Config, move: Move): { path: string; block: string } {
  const depth = hostDepth(code, move);
  const { module } = moduleOf(code, move.to.slice(0, depth)) ?? code.root;
  const from = move.from.slice(depth);
  const to = move.to.slice(depth);
  const beside = [movedFileOf(module), module.find(to[0]?.name ?? "")?.file].find(takesBlocks);
  return {
    path: beside?.path ?? posix.join(module.folder, OWN_FILE),
    block: `moved {\n  from = ${formatEndpoint(from)}\n  to   = ${formatEndpoint(to)}\n}\n`,
  };
}

/** A block in a module holds for every call of it. Keys come from one caller's data, so a move by key goes in the root. */
function hostDepth(code: Config, { from, to }: Move): number {
  let depth = 0;
  for (; depth < Math.min(from.length, to.length) - 1; depth++) {
    const calls = to.slice(0, depth + 1);
    if (formatEndpoint(calls) !== formatEndpoint(from.slice(0, depth + 1)) || !moduleOf(code, calls)?.isOwned) break;
  }
  return [...from.slice(depth), ...to.slice(depth)].some(({ key }) => key !== undefined) ? 0 : depth;
}

function isMovedFile({ body }: SourceFile): boolean {
  return body.blocks[0]?.type.text === "moved";
}

function takesBlocks(file: SourceFile | undefined): boolean {
  return file?.syntax === "native" && !isOverrideFile(file.path);
}
