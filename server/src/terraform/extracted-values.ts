// `extract-variable` leaves a variable with no value, and promises the same plan once the user has set it.
import { posix } from "node:path";
import { contains } from "../base/position";
import type { CodeFiles } from "../modules/files";
import { argumentOf, type Module, readModule } from "../modules/module";
import { isHeredoc } from "../syntax/edit/layout";
import { parseHcl } from "../syntax/parse";
import { expressionsIn, textOf, walk } from "../syntax/query";
import type { AppliedFix, Fixed, Texts } from "../workspace/fix-all";

/** In the copy alone. */
export const VALUES_FILE = "driftlens_override.tf";

/**
 * An override file that gives each such variable the literal that it replaced. As a default, the literal is read by
 * Terraform itself, and yields to a value that the user has set already, as it will in the user's next plan.
 */
export function extractedValues(
  folder: string,
  files: CodeFiles,
  start: Texts,
  fixed: Pick<Fixed, "texts" | "applied">,
): string | undefined {
  const extractions = fixed.applied.filter(({ fix }) => fix.kind === "extract-variable");
  if (extractions.length === 0) return undefined;
  const before = moduleWith(folder, files, start);
  const blocks = moduleWith(folder, files, fixed.texts)
    .all("variable")
    .filter(({ sections }) => !argumentOf(sections, "default"))
    .flatMap(({ name }) => {
      const old = before.find(name);
      const dropped = old && argumentOf(old.sections, "default");
      const literal = old
        ? dropped && textOf(dropped.file, dropped.attribute.value)
        : replacedBy(name, extractions, fixed.texts);
      return literal === undefined ? [] : `variable "${name.slice("var.".length)}" {\n  default = ${literal}\n}\n`;
    });
  return blocks.join("");
}

function moduleWith(folder: string, files: CodeFiles, texts: Texts): Module {
  const added = [...texts.keys()].filter((file) => posix.dirname(file) === folder).map((file) => posix.basename(file));
  return readModule(folder, {
    list: () => [...files.list(folder), ...added],
    read: (path) => texts.get(path) ?? files.read(path),
    parse(path) {
      const text = texts.get(path);
      return text === undefined ? files.parse(path) : parseHcl(path, text);
    },
  });
}

/** The code that a reference such as `var.x` took the place of, as a literal. */
function replacedBy(reference: string, extractions: readonly AppliedFix[], texts: Texts): string | undefined {
  for (const { fix, replaced } of extractions) {
    for (const [index, { file, newText }] of fix.edits.entries()) {
      const [, opener, name] = /^\s*(\$\{)?(var\.[\w-]+)/.exec(newText) ?? [];
      const old = replaced[index];
      if (name !== reference || !old) continue;
      if (!opener) return old;
      // A heredoc has no backslash escapes.
      const isRaw = isInHeredoc(file, texts.get(file) ?? "", `\${${reference}}`);
      return `"${isRaw ? old.replace(/["\\]/g, "\\$&") : old}"`;
    }
  }
  return undefined;
}

function isInHeredoc(path: string, text: string, interpolation: string): boolean {
  const start = text.indexOf(interpolation);
  const span = { start, end: start + interpolation.length };
  const innermost = expressionsIn(parseHcl(path, text).body)
    .flatMap((expression) => (contains(expression, span) ? walk(expression) : []))
    .findLast((part) => part.kind === "template" && part.form !== "text" && contains(part, span));
  return innermost !== undefined && isHeredoc(innermost);
}
