// A quick answer to a keystroke in a large root module. It checks the edited file's own blocks again, and carries over
// all else: other files' findings, renames, and secrets that only the whole tree shows. A whole analysis must follow.
import { once } from "../base/collections";
import type { Position } from "../base/position";
import { blocksOf } from "../config/instances";
import type { SourceFile } from "../hcl/syntax";
import { checkBlocks, checkChanges, finish, runnerFor } from "./checks";
import type { Gate } from "./gate";
import type { AnalysisInput } from "./input";
import { reportChange } from "./plan-report";
import { inOrder, type Published, publishFindings, publishProblems } from "./publish";
import type { Report } from "./report";

/** The last whole analysis. */
export interface Basis {
  readonly report: Report;
  readonly published: readonly Published[];
  readonly gate: Gate;
  readonly files: readonly SourceFile[];
}

/** `file` must be the only one that differs from the basis. What a draft can't answer, it asks of `analyse`. */
export function draftOf(
  { report, published, gate, files }: Basis,
  input: AnalysisInput,
  file: string,
  analyse: (input: AnalysisInput) => Report,
): Report | undefined {
  const [before, after] = [files.find(({ path }) => path === file), input.files.parse(file)];
  const runner = runnerFor(input);
  const { code, changes } = runner.context;
  const modules = code.modules().filter(({ module }) => after && module.files.includes(after));
  if (!before || !after || modules.length === 0) return undefined;

  const edited = new Map(
    [...(changes?.all.entries() ?? [])].filter(([, { block }]) => block?.declaration.file === after),
  );
  for (const [index, resource] of edited) resource.claimedBy = report.plan?.changes[index]?.cause;
  finish(checkChanges([...edited.values()], runner));
  for (const module of modules) {
    finish(
      checkBlocks(
        blocksOf(
          module,
          module.module.declarations.filter((block) => block.file === after),
        ),
        runner,
      ),
    );
  }

  const whole = once(() => analyse(input));
  const move = mover(before, after);
  const carried = published
    .filter(({ origin }) => origin !== file)
    .flatMap(({ finding }): Published | [] => {
      const { range } = finding.place;
      const [start, end] =
        finding.place.file === file ? [move(range.start), move(range.end)] : [range.start, range.end];
      if (!start || !end) return [];
      const place = finding.place.file === file ? { file, range: { start, end } } : finding.place;
      return { finding: { ...finding, place, isCarried: true, fixes: () => [] } };
    });
  const changeReports = report.plan?.changes.map((old, index) => {
    const resource = edited.get(index);
    return resource ? reportChange(resource, gate) : old;
  });
  return {
    ...report,
    plan: report.plan && { ...report.plan, isStale: true, changes: changeReports ?? [] },
    findings: inOrder([...carried, ...publishFindings(input, runner, gate)]),
    problems: publishProblems(input, runner, gate),
    excerpt: (other, first, last) => whole().excerpt(other, first, last),
    mask: (other) => whole().mask(other),
  };
}

/** Takes a position in the old text to the new one. One inside the stretch that differs has no place there. */
function mover(before: SourceFile, after: SourceFile): (position: Position) => Position | undefined {
  const [old, now] = [before.text, after.text];
  const shorter = Math.min(old.length, now.length);
  let [head, tail] = [0, 0];
  while (head < shorter && old[head] === now[head]) head++;
  while (tail < shorter - head && old.at(-1 - tail) === now.at(-1 - tail)) tail++;
  return (position) => {
    const offset = before.lines.offsetAt(position);
    if (offset >= old.length - tail) return after.lines.positionAt(offset + now.length - old.length);
    return offset <= head ? position : undefined;
  };
}
