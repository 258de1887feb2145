// Fixes that are applied together, in memory, to one root module after another.
import { posix } from "node:path";
import { groupBy, isDefined } from "../base/collections";
import { combineEdits, type TextEdit } from "../base/edit";
import { LineIndex, type Span } from "../base/position";
import type { SafeText } from "../base/safe-text";
import { automaticVariableFiles, type CodeFiles, isVariablesFile } from "../modules/files";
import { clearPath } from "../report/output-mask";
import type { RangeEdit, Reported, ReportedFinding, ReportedFix } from "../report/report";
import type { Analysis } from "../workspace/analyse-root";
import { fixAll, type FixChoice, type Fixed, type Texts } from "../workspace/fix-all";
import { hiddenSpansOf, occurrencesIn, spansAfter, textsTakenOut } from "./private/hidden-spans";
import { OutputMasks } from "./private/output-masks";
import { analysisOf } from "./private/results";
import type { Result } from "./results";
import type { RunFailure, RunOptions } from "./terraform";

export type { FixChoice, Texts };

export interface TakenFix {
  readonly finding: ReportedFinding;
  readonly fix: ReportedFix;
}

export interface Taken {
  readonly applied: readonly TakenFix[];
  /** Those that a real plan showed not to hold. */
  readonly rejected: readonly (TakenFix & { readonly reason: SafeText })[];
}

/** A file before and after, masked whole: a few lines don't show that they are in a secret. */
export interface Preview {
  readonly file: SafeText;
  readonly before?: SafeText;
  readonly after: SafeText;
}

interface EditedFile {
  readonly file: string;
  readonly original: string | undefined;
  /** With the edits made. */
  readonly text: string;
  readonly edits: readonly TextEdit[];
  /** The original, masked. */
  readonly before: SafeText | undefined;
  /** What that leaves out. */
  readonly hidden: readonly Span[];
  /** Those of its texts that the edits remove. */
  readonly takenOut: readonly string[];
}

/** Writes all of the texts or none. `read` gives what each file held when it was analysed. */
export type Writer = (texts: Texts, read: (file: string) => string | undefined) => void;

export class Changeset {
  readonly #files: CodeFiles;
  readonly #outputMasks: OutputMasks;
  #texts: Texts = new Map();
  #rounds = new Map<string, readonly TextEdit[][]>();

  /** `results` are all that may share the edited files. */
  constructor(files: CodeFiles, results: readonly Result[]) {
    this.#files = files;
    this.#outputMasks = new OutputMasks(results);
  }

  /** How many files it changes. */
  get size(): number {
    return this.#texts.size;
  }

  apply(result: Result, choose: FixChoice): TakenFix[] {
    const { fixable } = this.#enter(result);
    return this.#keep(fixAll(fixable, choose, this.#texts));
  }

  /** Plans a copy without the fixes and with them, and keeps those that hold. A failure means that none was judged. */
  async applyVerified(result: Result, choose: FixChoice, options: RunOptions): Promise<Taken | RunFailure> {
    const [{ verifyFixes }, { clearFailure, terraformOf }] = await Promise.all([
      import("../terraform/verify"),
      import("./private/terraform"),
    ]);
    const analysis = this.#enter(result);
    const varFiles = (options.varFiles ?? editedVarFiles(result, choose)).map((file) =>
      posix.relative(result.root.folder, file),
    );
    const request = { files: this.#files, code: analysis.fixable, choose, start: this.#texts };
    const verified = await verifyFixes(terraformOf(analysis, { ...options, varFiles }), request);
    if ("advice" in verified) return clearFailure(verified, analysis);
    const { outputMask } = analysis.reporting;
    const rejected = verified.rejected.map(({ finding, fix, reason }) => ({
      finding,
      fix,
      reason: outputMask.string(reason),
    }));
    return { applied: this.#keep(verified), rejected };
  }

  /** What a root module would report with these changes. */
  remainingIn(result: Result): Reported {
    const { fixable } = analysisOf(result);
    const { report, details } = fixable.analyse(fixable.adopt(this.#texts));
    return { report, details };
  }

  /** What is hidden before the edits stays hidden after them, wherever they leave it. */
  previews(): Preview[] {
    const files = this.#editedFiles();
    const takenOut = files.flatMap((edited) => edited.takenOut);
    return files.map(({ file, text, before, hidden, edits }) => ({
      file: clearPath(file),
      before,
      after: this.#outputMasks.sourceHiding(file, text, [
        ...spansAfter(hidden, edits),
        ...occurrencesIn(text, takenOut),
      ]),
    }));
  }

  /** For an editor. Undefined if any would hold a secret. */
  edits(): RangeEdit[] | undefined {
    const files = this.#editedFiles();
    const takenOut = files.flatMap((edited) => edited.takenOut);
    const cleared = files.flatMap(({ file, original, edits }) => {
      const lines = new LineIndex(original ?? "");
      return edits.map((edit) => {
        const movesSecret = occurrencesIn(edit.newText, takenOut).length > 0;
        const newText = movesSecret ? undefined : this.#outputMasks.edit(edit.newText);
        return newText === undefined ? undefined : { file: clearPath(file), range: lines.rangeOf(edit), newText };
      });
    });
    return cleared.every(isDefined) ? cleared : undefined;
  }

  save(write: Writer): void {
    write(this.#texts, (file) => this.#files.read(file));
  }

  #editedFiles(): EditedFile[] {
    return [...this.#texts].map(([file, text]) => {
      const original = this.#files.read(file);
      const before = original === undefined ? undefined : this.#outputMasks.source(file, original);
      const edits = combineEdits(original ?? "", this.#rounds.get(file) ?? []);
      const hidden = hiddenSpansOf(original ?? "", before ?? "");
      return { file, original, text, before, edits, hidden, takenOut: textsTakenOut(original ?? "", hidden, edits) };
    });
  }

  /** Roots may share a module under different paths, so each starts from the texts that the one before it left. */
  #enter(result: Result): Analysis {
    const analysis = analysisOf(result);
    this.#texts = analysis.fixable.adopt(this.#texts);
    this.#rounds = analysis.fixable.adopt(this.#rounds);
    return analysis;
  }

  #keep({ texts, applied, rounds }: Fixed): TakenFix[] {
    this.#texts = texts;
    for (const [file, edits] of rounds.flatMap((round) => [...groupBy(round, (edit) => edit.file)])) {
      this.#rounds.set(file, [...(this.#rounds.get(file) ?? []), edits]);
    }
    return applied.map(({ finding, fix }) => ({ finding, fix }));
  }
}

/** A fix edits only a var file that the plan was made with, and has no effect on a plan without it. */
function editedVarFiles({ report, details }: Result, choose: FixChoice): string[] {
  const edits = report.findings.flatMap((finding) => choose(finding, details)?.edits ?? []);
  return [...new Set(edits.map(({ file }) => file))].filter(
    (file) => isVariablesFile(file) && automaticVariableFiles([posix.basename(file)]).length === 0,
  );
}
