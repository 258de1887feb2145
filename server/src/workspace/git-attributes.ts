// Which files git-crypt encrypts, as git would tell from the `.gitattributes` files.
import { posix } from "node:path";
import { onceFor } from "../base/query";
import type { CodeFiles } from "../modules/files";
import { matchesGitPattern } from "./git-pattern";
import { upwards } from "./paths";

interface Line {
  readonly pattern: string;
  /** As written: `filter=x`, `-filter`, `!filter`, or a macro's name. */
  readonly attributes: readonly string[];
}

/** A key other than the default one gives its name to the filter. */
const ENCRYPTS = /^filter=git-crypt(?:-.+)?$/;
const SETS_FILTER = /^[-!]?filter(?:=|$)/;
const MACRO = "[attr]";
const MOST_NESTED_MACROS = 8;

/** `top` is that of the file's repository. */
export function gitEncryption(files: CodeFiles): (file: string, top: string) => boolean {
  const linesOf = onceFor((path: string) => linesIn(files.read(path) ?? ""));

  return (file, top) => {
    const folders = upwards(posix.dirname(file)).filter((folder) => folder.length >= top.length);
    const sources = [
      ...folders.reverse().map((folder) => ({ folder, lines: linesOf(posix.join(folder, ".gitattributes")) })),
      { folder: top, lines: linesOf(posix.join(top, ".git/info/attributes")) },
    ];
    // Only the top may define macros. With no repository yet, any folder may become the top.
    const macros = sources.flatMap(({ folder, lines }) => (folder === top || top === "/" ? lines : []));
    // The last word decides: a later line, a nearer file, and above all the clone's own.
    const filter = sources
      .flatMap(({ folder, lines }) => lines.filter(({ pattern }) => applies(pattern, posix.relative(folder, file))))
      .flatMap(({ attributes }) => expanded(attributes, macros, new Set()))
      .findLast((attribute) => SETS_FILTER.test(attribute));
    return filter !== undefined && ENCRYPTS.test(filter);
  };
}

function linesIn(text: string): Line[] {
  return text.split("\n").flatMap((line) => {
    const [, quoted, bare, rest = ""] = /^(?:"((?:[^"\\]|\\.)*)"|([^\s#]\S*))(.*)$/.exec(line.trim()) ?? [];
    const pattern = quoted?.replace(/\\(["\\])/g, "$1") ?? bare;
    return pattern === undefined ? [] : { pattern, attributes: rest.trim().split(/\s+/) };
  });
}

/** Git ignores a negated pattern here. */
function applies(pattern: string, path: string): boolean {
  return !pattern.startsWith("!") && !pattern.startsWith(MACRO) && matchesGitPattern(pattern, path);
}

function expanded(attributes: readonly string[], macros: readonly Line[], used: Set<Line>): string[] {
  return attributes.flatMap((attribute) => {
    const macro = macros.findLast(({ pattern }) => pattern === MACRO + attribute);
    if (!macro || used.has(macro) || used.size >= MOST_NESTED_MACROS) return attribute;
    return expanded(macro.attributes, macros, used.add(macro));
  });
}
