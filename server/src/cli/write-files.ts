// Writes all of the files or none, each in the encoding that it had.
import * as fs from "node:fs";
import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { disk, toNativePath } from "../host/disk";
import type { Texts } from "../workspace/fix-all";
import { BadInput } from "./exit";
import { shownPath } from "./paths";

interface Write {
  readonly file: string;
  /** Where a link leads, so that it stays a link. */
  readonly target: string;
  readonly draft: string;
  readonly before?: Uint8Array;
  readonly after: Uint8Array;
}

/** `read` gives the text that the new one was made from. */
export function writeFiles(texts: Texts, read: (file: string) => string | undefined): void {
  const writes = [...texts].map(([file, text]) => prepare(file, read(file), text));
  const replaced: Write[] = [];
  try {
    for (const write of writes) attempt(write, writeDraft);
    for (const write of writes) {
      attempt(write, ({ draft, target }) => fs.renameSync(draft, target));
      replaced.push(write);
    }
  } catch (error) {
    for (const { draft } of writes) if (fs.existsSync(draft)) fs.rmSync(draft);
    for (const { target, before } of replaced) {
      if (before) fs.writeFileSync(target, before);
      else fs.rmSync(target);
    }
    throw error;
  }
}

function prepare(file: string, oldText: string | undefined, text: string): Write {
  const before = disk.read(file);
  const encoding = before && getBOMEncoding(before);
  const isAsRead = before && oldText !== undefined ? encode(oldText, encoding).equals(before) : !disk.stat(file);
  if (!isAsRead) throw refusal(file, "It has changed since it was read, or holds bytes that are not UTF-8");
  const target = before ? fs.realpathSync(toNativePath(file)) : toNativePath(file);
  return { file, target, draft: `${target}.driftlens-${process.pid}`, before, after: encode(text, encoding) };
}

function encode(text: string, encoding: string | null | undefined): Buffer {
  if (!encoding) return Buffer.from(text);
  const bytes = Buffer.from(`\ufeff${text}`, encoding === "utf-8" ? "utf8" : "utf16le");
  return encoding === "utf-16be" ? bytes.swap16() : bytes;
}

function writeDraft({ target, draft, before, after }: Write): void {
  // A rename would replace a read-only file too.
  if (before) fs.accessSync(target, fs.constants.W_OK);
  const mode = before && fs.statSync(target).mode;
  fs.writeFileSync(draft, after, { flag: "wx", mode });
  if (mode !== undefined) fs.chmodSync(draft, mode);
}

function attempt(write: Write, step: (write: Write) => void): void {
  try {
    step(write);
  } catch (error) {
    throw refusal(write.file, `It can't be written (${(error as NodeJS.ErrnoException).code ?? "unknown cause"})`);
  }
}

function refusal(file: string, cause: string): BadInput {
  return new BadInput(`${shownPath(file)}: ${cause}. No file was changed.`);
}
