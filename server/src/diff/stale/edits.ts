// Signs of an edit, for a difference that also has an innocent reading. Unsaved text decides first, and a file's
// time last. Neither makes a plan stale by itself.
import type { Span } from "../../base/position";
import { once, onceFor } from "../../base/query";
import { editableFilesOf } from "../../eval/terragrunt/files";
import type { Config } from "../../modules/config";
import { parseHcl } from "../../syntax/parse";
import type { SourceFile } from "../../syntax/syntax";

/** A copy writes the plan and the code in any order, within moments. */
export const SAME_MOMENT_MS = 2000;

export interface SavedFiles {
  /** By how many milliseconds the file on disk follows the plan. */
  savedAfterPlan(file: string): number;
  /** The text on disk of a file that has unsaved changes. Empty if it was never saved. */
  savedText(file: string): string | undefined;
}

export class Edits {
  readonly #savedText = onceFor((file: string) => this.saved.savedText(file));
  readonly #paths = once(() => editableFilesOf(this.code).map(({ path }) => path));
  readonly #hasOlderFile = once(() => this.#paths().some((path) => this.saved.savedAfterPlan(path) <= 0));

  /** The file as it is on disk, if it has unsaved changes. */
  readonly savedFile = onceFor((file: string): SourceFile | undefined => {
    const text = this.#savedText(file);
    return text === undefined ? undefined : parseHcl(file, text);
  });

  /** Its unsaved text differs from the saved one in more than comments and layout. */
  readonly #isRewritten = onceFor((file: string): boolean => {
    const saved = this.savedFile(file);
    const now = saved && this.code.files.parse(file);
    return !!saved && !!now && essenceOf(now) !== essenceOf(saved);
  });

  /** True after a fresh checkout too. */
  readonly isAnyNewer = once(() => this.#paths().some((path) => this.isNewer(path)));
  readonly isAnyEdited = once(() => this.#paths().some((path) => this.isEdited(path)));

  constructor(
    private readonly code: Config,
    private readonly saved: SavedFiles,
  ) {}

  isNewer(file: string): boolean {
    return this.saved.savedAfterPlan(file) > SAME_MOMENT_MS || this.#isRewritten(file);
  }

  isEdited(file: string): boolean {
    return this.isSavedSince(file) || this.#isRewritten(file);
  }

  /** A checkout renews all files, so that is no sign. */
  isSavedSince(file: string): boolean {
    return this.saved.savedAfterPlan(file) > SAME_MOMENT_MS && this.#hasOlderFile();
  }

  /** Whether the saved file lacks this text, with what precedes it on its line. */
  isUnsavedAt({ path, text }: SourceFile, { start, end }: Span): boolean {
    const saved = this.#savedText(path);
    if (saved === undefined || !this.#isRewritten(path)) return false;
    const [line, all] = [text.slice(text.lastIndexOf("\n", start) + 1, end), saved].map(withoutBlanks);
    // `size = 2` is not what `size = 20` says.
    return line !== undefined && !all?.split(line).some((rest, index) => index > 0 && !/^[\w.]/.test(rest));
  }
}

/** The text without its comments and its layout. */
export function essenceOf({ text, comments }: SourceFile): string {
  const kept = comments.map(({ start }, index) => text.slice(comments[index - 1]?.end ?? 0, start));
  return [...kept, text.slice(comments.at(-1)?.end ?? 0)].join("").replace(/\s/g, "");
}

function withoutBlanks(text: string): string {
  return text.replace(/[ \t\r]/g, "");
}
