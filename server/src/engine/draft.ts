// A quick answer to a keystroke in a large root module. It checks the edited file's own blocks again, and carries over
// all else: other files' findings, renames, and what is known to be secret. A whole analysis must follow.
import { posix } from "node:path";
import { once, oncePer } from "../base/query";
import type { ChangedResource } from "../diff/changed-resource";
import type { PlannedChanges } from "../diff/planned-changes";
import type { Config } from "../modules/config";
import { type BlockInstance, blocksOf, type ModuleInstance } from "../modules/instances";
import type { Change } from "../plan/model";
import type { ChangeReport, Details, Report, ReportedFinding } from "../report/report";
import { textOf } from "../syntax/query";
import type { SourceFile } from "../syntax/syntax";
import { analyse, type Outcome } from "./analyse";
import { inOrder, reportFindings, reportProblems } from "./build-report";
import { checkBlocks, checkChanges, configFor, runnerFor } from "./checks";
import { detailsOf, type Reporting, Register } from "./details";
import { NO_FIXES } from "./fixes";
import type { AnalysisInput } from "./input";
import { type Move, mover } from "./moves";
import { reportChange } from "./plan-report";

/** Up to this many blocks and changes, a whole analysis is as quick as a keystroke needs. */
const MOST_WITHOUT_DRAFTS = 400;

/** Whether these hold a secret shows where they stand. A value in any other block may go anywhere. */
const SELF_CONTAINED = new Set(["resource", "data", "moved", "removed"]);

/**
 * `basis` is the last whole analysis, and `file` the only one that differs from it. Undefined for a small root, and
 * for an edit that may make a secret of something that the basis shows.
 */
export function draftOf(basis: Outcome, input: AnalysisInput, file: string): Outcome | undefined {
  const { runner: oldRunner, outputMask, findings, attributes } = basis.reporting;
  const old = oldRunner.context;
  const before = isLarge(basis.reporting) ? old.code.sourceFiles().find(({ path }) => path === file) : undefined;
  const after = before && input.files.parse(file);
  if (!before || !after) return undefined;
  const runner = runnerFor(input, configFor(input));
  const { code, changes } = runner.context;
  const modules = modulesWith(after, code, old.code);
  const blocks = modules.flatMap((module) => blocksIn(after, module));
  if (modules.length === 0 || !isConfined(before, after) || !outputMask.knows(blocks, code)) return undefined;

  const edited = changes ? changesTo(blocks, changes) : new Map<Change, ChangedResource>();
  for (const [change, resource] of edited) resource.claim = old.changes?.resourceOf(change).claim;
  checkChanges([...edited.values()], runner);
  checkBlocks(blocks, runner);

  const reporting: Reporting = {
    input,
    runner,
    outputMask,
    findings: new Register(findings.nextId),
    attributes: new Register(attributes.nextId),
  };
  const move = mover(before, after);
  const changeOf = (carried: ChangeReport, index: number): ChangeReport => {
    const change = input.plan?.changes[index];
    const resource = change && edited.get(change);
    if (resource) return reportChange(resource, reporting);
    return carried.place.file === file ? { ...carried, place: move(carried.place) ?? carried.place } : carried;
  };
  const { root, plan } = basis.report;
  const report: Report = {
    root,
    plan: plan && { ...plan, changes: plan.changes.map(changeOf) },
    findings: inOrder([...carriedFindings(basis, file, move), ...reportFindings(reporting)]),
    problems: reportProblems(reporting),
  };
  return { report, details: draftDetails(basis, reporting, move), reporting };
}

const isLarge = oncePer(
  ({ runner, input }: Reporting): boolean =>
    runner.context.code.blocks().length + (input.plan?.changes.length ?? 0) > MOST_WITHOUT_DRAFTS,
);

/** Whether the edit changes no code that other files can read. */
function isConfined(before: SourceFile, after: SourceFile): boolean {
  const sharedCodeOf = (file: SourceFile): string =>
    file.body.blocks.flatMap((block) => (SELF_CONTAINED.has(block.type.text) ? [] : textOf(file, block))).join("\n");
  return sharedCodeOf(before) === sharedCodeOf(after);
}

/** An edit can't change which calls lead to its own module, so the old tree tells where to look. */
function modulesWith(file: SourceFile, code: Config, old: Config): ModuleInstance[] {
  const folder = posix.dirname(file.path);
  return old
    .modules()
    .flatMap(({ module, path }) => (module.folder === folder ? (code.moduleAt(path) ?? []) : []))
    .filter(({ module }) => module.files.includes(file));
}

function blocksIn(file: SourceFile, module: ModuleInstance): BlockInstance[] {
  const declarations = module.module.declarations.filter((declaration) => declaration.file === file);
  return blocksOf(module, declarations);
}

function changesTo(blocks: readonly BlockInstance[], changes: PlannedChanges): Map<Change, ChangedResource> {
  // Of two blocks with one name, the first has the changes.
  const own = blocks.flatMap((block) =>
    changes.of(block).filter((one) => one.block?.declaration === block.declaration),
  );
  return new Map(own.map((resource) => [resource.change, resource]));
}

function carriedFindings({ report, reporting }: Outcome, file: string, move: Move): ReportedFinding[] {
  return report.findings.flatMap((finding) => {
    const place = reporting.findings.get(finding.id).origin === file ? undefined : move(finding.place);
    if (!place) return [];
    return place === finding.place ? asCarried(finding) : { ...asCarried(finding), place };
  });
}

/** All drafts from one basis share these. */
const asCarried = oncePer((finding: ReportedFinding): ReportedFinding => ({ ...finding, isCarried: true }));

function draftDetails(basis: Outcome, reporting: Reporting, move: Move): Details {
  const fresh = detailsOf(reporting);
  const whole = once(() => analyse(reporting.input).details);
  const isCarried = (id: number): boolean => id < basis.reporting.attributes.nextId;
  return {
    ...fresh,
    // The old fixes would edit the old text.
    fixesOf: (finding) => (finding.isCarried ? NO_FIXES : fresh.fixesOf(finding)),
    placeOf(attribute) {
      if (!isCarried(attribute.id)) return fresh.placeOf(attribute);
      const place = basis.details.placeOf(attribute);
      return move(place) ?? place;
    },
    originOf: (attribute) => (isCarried(attribute.id) ? undefined : fresh.originOf(attribute)),
    evidenceOf: (attribute) => (isCarried(attribute.id) ? basis.details : fresh).evidenceOf(attribute),
    valuesOf: (attribute, layout) => (isCarried(attribute.id) ? basis.details : fresh).valuesOf(attribute, layout),
    excerpt: (file, first, last) => whole().excerpt(file, first, last),
    columnInExcerpt: (file, position) => whole().columnInExcerpt(file, position),
  };
}
