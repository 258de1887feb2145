// The functions that read files. They stay inside the workspace, and what they can't read is unknown.
import { createHash } from "node:crypto";
import { posix } from "node:path";
import { isDefined } from "../../base/collections";
import { documentOf } from "../../syntax/documents/cache";
import type { Call } from "../../syntax/syntax";
import { fileBehind, valueOfDocument } from "../documents";
import {
  ERROR,
  type Evaluated,
  makeBool,
  makeSequence,
  makeString,
  UNKNOWN,
  withData,
  withMarks,
  withOrigin,
  sizeOf,
} from "../evaluated";
import { possiblePathsOf, surePathOf } from "../file-paths";
import { filesMatching } from "../glob";
import { undecided, unknownFrom } from "../members";
import { compareText } from "../order";
import { chosen } from "../origin";
import type { Site } from "../scope";
import { STRING } from "../types";
import { type Definition, type Library, textOf } from "./definition";
import { isCaught } from "./refusal";

export const FILES: Library = {
  file: reading((text) => text),
  filebase64: encoding((text) => Buffer.from(text).toString("base64"), false),
  filemd5: hashing("md5", "hex"),
  filesha1: hashing("sha1", "hex"),
  filesha256: hashing("sha256", "hex"),
  filesha512: hashing("sha512", "hex"),
  filebase64sha256: hashing("sha256", "base64"),
  filebase64sha512: hashing("sha512", "base64"),
  fileexists: { parameters: [STRING], needs: "nothing", isPartial: true, apply: ofPath(exists) },
  fileset: { parameters: [STRING, STRING], needs: "nothing", isPartial: true, apply: ofPath(matching) },
};

/**
 * What `use` makes of the text of the file that is named. Where the code doesn't decide which that is, each that may
 * be meant is an option, so that its secrets are followed and an edit to it is noticed.
 */
export function fromFile(
  name: Evaluated,
  site: Site<Call>,
  use: (text: Evaluated) => Evaluated,
): Evaluated | undefined {
  const { config } = site.scope.module;
  const path = surePathOf(name, config);
  if (path === undefined) {
    const texts = possiblePathsOf(name, config).map((one) => textAt(one, site));
    const options = texts.filter(isDefined).map(use);
    return options.length > 0 ? undecided([...options, unknownFrom({ site, from: [name] })], [name]) : undefined;
  }
  const text = textAt(path, site);
  if (text) return chosen(use(text), { by: [name] });
  return config.files.disk?.kindOf(path) === "nothing" && isCaught(site) ? ERROR : undefined;
}

function textAt(path: string, site: Site<Call>): Evaluated | undefined {
  const { files } = site.scope.module.config;
  const text = files.readAsset?.(path);
  if (text === undefined) return undefined;
  const value = valueOfDocument(documentOf(path, text, "text"), site.scope) ?? UNKNOWN;
  const mark = files.disk?.markOf(path);
  // The replacement character may stand for bytes that aren't UTF-8.
  if (mark === undefined || text.includes("\uFFFD")) return unknownFrom({ site, from: [value] });
  return mark === "" ? value : withData(value, makeString(mark + text));
}

function reading(use: (text: Evaluated, site: Site<Call>) => Evaluated): Definition {
  const apply = ([name = ERROR]: readonly Evaluated[], site: Site<Call>): Evaluated =>
    fromFile(name, site, (text) => use(text, site)) ?? unknownFrom({ site, from: [name] });
  return { parameters: [STRING], needs: "nothing", apply };
}

/** Of the file's own bytes, which a string has lost if it composed their characters. */
function encoding(encode: (text: string) => string, isPartial: boolean): Definition {
  return reading((text, site) => {
    const origin = { site, from: [text], isPartial };
    const written = fileBehind(text)?.text;
    const isExact = written !== undefined && textOf(text).endsWith(written);
    if (!isExact || !site.scope.budget.afford(sizeOf(text))) return unknownFrom(origin);
    return withOrigin(makeString(encode(textOf(text))), { kind: "derived", ...origin });
  });
}

function hashing(algorithm: string, digits: "hex" | "base64"): Definition {
  return encoding((text) => createHash(algorithm).update(text).digest(digits), true);
}

function ofPath(ask: (path: string, site: Site, pattern: string) => Evaluated | undefined): Definition["apply"] {
  return (args, site) => {
    const [name = ERROR, pattern = makeString("")] = args;
    const path = pattern.data.kind === "string" ? surePathOf(name, site.scope.module.config) : undefined;
    const answer = path === undefined ? undefined : ask(path, site, textOf(pattern));
    return answer ? withMarks(answer, name.marks | pattern.marks) : unknownFrom({ site, from: args, isPartial: true });
  };
}

function exists(path: string, { scope }: Site): Evaluated | undefined {
  const kind = scope.module.config.files.disk?.kindOf(path);
  return kind === "folder" ? ERROR : kind && makeBool(kind === "file");
}

function matching(folder: string, { scope }: Site, pattern: string): Evaluated | undefined {
  const { disk } = scope.module.config.files;
  const names = disk && filesMatching(folder, pattern, disk, scope.budget)?.map((path) => posix.relative(folder, path));
  return names && makeSequence("set", names.sort(compareText).map(makeString), STRING);
}
