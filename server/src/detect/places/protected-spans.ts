// What must not show of a file's text, by the place of each token. Copies of known secrets come on top of this.
import { posix } from "node:path";
import { matchesIn } from "../../base/matches";
import type { Span } from "../../base/position";
import type { Config } from "../../modules/config";
import { isCodeFile, isVariablesFile } from "../../modules/files";
import { valueLiteralsOf } from "../../syntax/literals";
import { parseHcl } from "../../syntax/parse";
import { expressionsIn, textOf, walk } from "../../syntax/query";
import { LEFT_OUT, type SourceFile } from "../../syntax/syntax";
import type { KnownSecrets } from "../known/known-secrets";
import { mentionsCredential } from "../masked-names";
import { merged } from "../replace";
import { protectedPartsOfFile } from "./in-data-files";
import { protectedPartsOf } from "./in-documents";
import { protectedCommentsOf } from "./protected-comments";

const HEREDOC = /(?<=<<-?([A-Za-z_][\w-]{0,80})[ \t]*\r?\n)[^]+?(?=^\s*\1\s*$|(?![^]))/gm;
const BLOCK_HEADER = /^\s*[\w-]+(?:[ \t]+"[\w-]+"){1,2}\s*\{*\s*$/;

export function isHclFile(path: string): boolean {
  return isCodeFile(posix.basename(path)) || isVariablesFile(path) || /\.hcl(?:\.json)?$/.test(path);
}

/** For any kind of file. Of one that isn't HCL, its outline is known, and what the code takes from it. */
export function protectedSpansOfText(path: string, text: string, code: Config, known: KnownSecrets): Span[] {
  if (!isHclFile(path)) {
    // A bug report's HCL is parsed where it stands, with the text around it blanked.
    const embedded = code.sourceFiles().filter((one) => one.path === path && one.text.length === text.length);
    return [
      ...protectedPartsOfFile(path, text),
      ...known.literalsInReadFile(path, text),
      ...embedded.flatMap((one) => known.literalsIn(one).map((span) => contentOf(one, span))),
    ];
  }
  const file = code.sourceFiles().find((one) => one.path === path && one.text === text) ?? parseHcl(path, text);
  // Without its module, nothing says where a var file's values go.
  const hasNoPlaces = isVariablesFile(path) && code.root.module.files.length === 0;
  const unplaced = hasNoPlaces ? valueLiteralsOf(file).map((literal) => contentOf(file, literal)) : [];
  return [...protectedSpansOf(file, known), ...unplaced];
}

/** For a file of the root module that `known` was learned from. A string's quotes are left out. */
export function protectedSpansOf(file: SourceFile, known: KnownSecrets): Span[] {
  const literals = known.literalsIn(file).map((span) => contentOf(file, span));
  const inDocuments = stringsOf(file).flatMap((span) => partsIn(file, contentOf(file, span)));
  const isBroken = file.errors.some(({ message }) => message !== LEFT_OUT);
  const hidden = [...literals, ...inDocuments, ...(isBroken ? inBrokenCode(file.text) : [])];
  return merged([...hidden, ...protectedCommentsOf(file, hidden)].filter(({ start, end }) => start < end));
}

function stringsOf(file: SourceFile): Span[] {
  return file.body.blocks
    .filter((block) => mentionsCredential(textOf(file, block)))
    .flatMap(({ body }) => expressionsIn(body))
    .concat(file.body.attributes.map(({ value }) => value))
    .flatMap((value) => walk(value))
    .filter((one) => (one.kind === "string" || one.kind === "template") && one.form !== "text");
}

/** Without its quotes, or a heredoc's two markers. */
function contentOf(file: SourceFile, span: Span): Span {
  const { start, end } = span;
  const text = textOf(file, span);
  if (/^"[^]*"$/.test(text) && file.text[start - 1] !== "}") return { start: start + 1, end: end - 1 };
  const isHeredoc = /^<<-?[\w-]+\r?\n/.test(text);
  return isHeredoc ? { start: start + text.indexOf("\n") + 1, end: start + text.lastIndexOf("\n") } : { start, end };
}

function partsIn(file: SourceFile, span: Span): Span[] {
  return protectedPartsOf(textOf(file, span)).map(({ start, end }) => ({
    start: span.start + start,
    end: span.start + end,
  }));
}

/** The tree says little about such code, so all that may be a string goes: on each line, from quote to quote. */
function inBrokenCode(text: string): Span[] {
  const quoted = matchesIn(text, /[^\r\n]+/g).flatMap(({ 0: line, index }) => {
    const first = line.search(/["']/);
    if (first === -1 || BLOCK_HEADER.test(line)) return [];
    const last = /["'][\s,)\]}]*$/.exec(line.slice(Math.max(first + 1, line.length - 20)))?.[0].length ?? 0;
    return { start: index + first + 1, end: index + line.length - last };
  });
  const heredocs = matchesIn(text, HEREDOC).map(({ 0: body, index }) => ({ start: index, end: index + body.length }));
  return [...quoted, ...heredocs, ...protectedPartsOf(text)];
}
