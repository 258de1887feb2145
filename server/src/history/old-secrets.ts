// A commit's subject may quote a secret that the code had then, and no longer has.
import { isDefined } from "../base/collections";
import type { Span } from "../base/position";
import { once, onceFor, oncePer } from "../base/query";
import { SecretSearch } from "../detect/known/secret-search";
import type { PlannedChanges } from "../diff/planned-changes";
import { Config } from "../modules/config";
import type { CodeFiles } from "../modules/files";
import { parseHcl } from "../syntax/parse";
import type { Masker } from "../value/masker";
import { type Checkout, isHcl } from "./checkout";
import type { Revision } from "./revision";
import type { Turn } from "./search";

const WORD = /[\p{L}\p{N}]{3,}/gu;
/** What stands before a value on its line. */
const NAME = /^\s*[\w"-]+\s*[=:]/;

export class OldSecrets {
  readonly #maskerOf = oncePer((revision: Revision): Masker<true> => {
    const { folder, files } = revision.evaluation().code;
    const code = new Config(folder, parsedWhole(files));
    return new SecretSearch({ code, schema: this.changes.schema, documents: [] }).masker();
  });

  readonly #filesToday = once(() => new Set(this.changes.code.sourceFiles()));
  readonly #rowsToday = once(() => new Set([...this.#filesToday()].flatMap(({ text }) => text.split("\n"))));

  constructor(
    private readonly checkout: Checkout,
    private readonly changes: PlannedChanges,
  ) {}

  /** Where a line quotes one from either side of an edit. */
  copiesIn(line: string, { child, older }: Turn): Span[] {
    const words = line.match(WORD) ?? [];
    const changed = (child.commit?.steps ?? []).flatMap(({ changes }) => changes);
    const { code, footprint, filesRead } = older.revision.evaluation();
    const near = changed.filter(({ path }) => footprint.isNear(path));
    const today = this.#filesToday();
    const texts = [
      ...[...filesRead(), ...code.variableFiles()].filter((file) => !today.has(file)).map(({ text }) => text),
      ...near.flatMap(({ path, before, after }) =>
        [before, after].filter(isDefined).map((blob) => this.checkout.commits.textOf(path, blob, isHcl)),
      ),
    ];
    const sides = texts.some((text) => this.#mayBeQuoted(text, words)) ? [child, older.revision] : [];
    return sides.flatMap((revision) => this.#maskerOf(revision).copiesIn(line));
  }

  /** The search takes long, and few subjects share a word with a value that today's code lacks. */
  #mayBeQuoted(text: string, words: readonly string[]): boolean {
    const quoted = words.filter((word) => text.includes(word));
    const isQuoted = (row: string): boolean => quoted.some((word) => row.replace(NAME, "").includes(word));
    return quoted.length > 0 && text.split("\n").some((row) => !this.#rowsToday().has(row) && isQuoted(row));
  }
}

/** An outline has no comments, and those may hold a secret too. */
function parsedWhole(files: CodeFiles): CodeFiles {
  const parse = onceFor((path: string) => {
    const text = files.read(path);
    return text === undefined ? undefined : parseHcl(path, text);
  });
  return {
    unit: files.unit,
    disk: files.disk,
    list: (folder) => files.list(folder),
    read: (path) => files.read(path),
    readAsset: (path) => files.readAsset?.(path),
    parse,
  };
}
