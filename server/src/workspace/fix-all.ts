// Applies many fixes at once. Each is built for the text as it is, so two that touch one block can't both be used:
// the second is built again, in the next round, on the result of the first.
import { getOrCreate, groupBy } from "../base/collections";
import { applyEdits, type Edit } from "../base/edit";
import { contains, type Span } from "../base/position";
import { isHclFile } from "../detect/places/protected-spans";
import {
  type Details,
  identityOf,
  type RangeEdit,
  type Reported,
  type ReportedFinding,
  type ReportedFix,
} from "../report/report";
import { parseDocument } from "../syntax/documents/parse";
import { firstReaching } from "../syntax/edit/layout";
import { parseHcl } from "../syntax/parse";
import type { SourceFile } from "../syntax/syntax";

/** New contents, by path. */
export type Texts = ReadonlyMap<string, string>;

/** One root module with its plan. */
export interface Fixable {
  read(file: string): string | undefined;
  /** The report that it would have, if these files held these texts. */
  analyse(texts: Texts): Reported;
  /** What was made for other root modules, under this one's paths for the files that it links to. */
  adopt<Item>(byFile: ReadonlyMap<string, Item>): Map<string, Item>;
}

export type FixChoice = (finding: ReportedFinding, details: Details) => ReportedFix | undefined;

export interface AppliedFix {
  readonly finding: ReportedFinding;
  readonly fix: ReportedFix;
  /** The text that each edit took out, which may be a secret. */
  readonly replaced: readonly string[];
}

export interface Fixed {
  readonly texts: Texts;
  readonly applied: readonly AppliedFix[];
  /** The edits of each round, to the texts that the round before it left. */
  readonly rounds: readonly (readonly Edit[])[];
}

/** `start` holds edits that were made before. Findings that only a fix brings up are left alone. */
export function fixAll(code: Fixable, choose: FixChoice, start: Texts = new Map()): Fixed {
  const texts = new Map(start);
  const applied: AppliedFix[] = [];
  const rounds: Edit[][] = [];
  let { report, details } = code.analyse(texts);
  const open = groupBy(report.findings, identityOf);
  const read = (file: string): string => texts.get(file) ?? code.read(file) ?? "";
  for (;;) {
    const round = new Round(read);
    let isDone = true;
    for (const finding of report.findings) {
      const twins = open.get(identityOf(finding)) ?? [];
      const fix = twins.length > 0 ? choose(finding, details) : undefined;
      if (!fix || round.has(fix)) continue;
      if (round.add(fix)) {
        twins.pop();
        applied.push({ finding, fix, replaced: fix.edits.map((edit) => round.textUnder(edit)) });
      } else isDone = false;
    }
    const edits = round.edits();
    rounds.push(edits);
    for (const [file, inFile] of groupBy(edits, (edit) => edit.file)) texts.set(file, applyEdits(read(file), inFile));
    if (isDone) return { texts, applied, rounds };
    ({ report, details } = code.analyse(new Map(texts)));
  }
}

/** A block of code, or by its name, a line of a document or that document's structure. */
type Region = Span | string;

/** Fixes that can be applied together, because no two touch one region. */
class Round {
  readonly #files = new Map<string, SourceFile>();
  readonly #fixes = new Map<string, ReportedFix>();
  readonly #claimed = new Set<Region>();

  constructor(private readonly read: (file: string) => string) {}

  /** The instances of a block offer one and the same fix. */
  has(fix: ReportedFix): boolean {
    return this.#fixes.has(JSON.stringify(fix.edits));
  }

  add(fix: ReportedFix): boolean {
    const regions = fix.edits.flatMap((edit) => this.#regionsOf(edit, fix));
    if (regions.some((region) => this.#claimed.has(region))) return false;
    for (const region of regions) this.#claimed.add(region);
    this.#fixes.set(JSON.stringify(fix.edits), fix);
    return true;
  }

  textUnder(edit: RangeEdit): string {
    const { start, end } = this.#spanOf(edit);
    return this.#file(edit.file).text.slice(start, end);
  }

  edits(): Edit[] {
    const all = [...this.#fixes.values()].flatMap(({ edits }) => edits);
    return all.map((edit) => ({ file: edit.file, ...this.#spanOf(edit), newText: edit.newText }));
  }

  /** The top-level blocks that an edit touches. What lies between the blocks counts as one more. */
  #regionsOf(edit: RangeEdit, { kind }: ReportedFix): Region[] {
    const { body, syntax } = this.#file(edit.file);
    if (syntax === "text") return linesUnder(edit);
    if (syntax === "json") return [body];
    const span = this.#spanOf(edit);
    const near = body.blocks.slice(firstReaching(body.blocks, span.start), firstReaching(body.blocks, span.end) + 1);
    const touched = near.filter(({ start, end }) => start < span.end && span.start < end);
    if (touched.some((block) => contains(block, span))) return touched;
    // A new `moved` block depends on no other, so a thousand renames take one round.
    return kind === "moved" && span.start === span.end ? [] : [body, ...touched];
  }

  #spanOf({ file, range }: RangeEdit): Span {
    const { lines } = this.#file(file);
    return { start: lines.offsetAt(range.start), end: lines.offsetAt(range.end) };
  }

  #file(path: string): SourceFile {
    const parse = (text: string): SourceFile =>
      isHclFile(path) ? parseHcl(path, text) : parseDocument(path, text, "text");
    return getOrCreate(this.#files, path, () => parse(this.read(path)));
  }
}

/** A new value on one line depends on no other, so a thousand of them in one file take one round. */
function linesUnder({ file, range: { start, end }, newText }: RangeEdit): string[] {
  const lines = Array.from({ length: end.line - start.line + 1 }, (_, index) => `${file}:${start.line + index}`);
  return lines.length === 1 && newText !== "" && !newText.includes("\n") ? lines : [file, ...lines];
}
