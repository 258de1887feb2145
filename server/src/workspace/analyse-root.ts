import { analyse, type Outcome } from "../engine/analyse";
import { draftOf } from "../engine/draft";
import type { AnalysisInput } from "../engine/input";
import { clearProblem } from "../report/places";
import { RULES } from "../rules";
import { withoutExcluded } from "./excluded";
import type { FileStore } from "./file-store";
import type { Fixable, Texts } from "./fix-all";
import { gitStanding } from "./git";
import type { Host } from "./host";
import type { Inputs } from "./inputs";
import type { PlanEntry } from "./plan-order";
import { RootFiles } from "./root-files";
import type { Root } from "./roots";
import type { Schemas } from "./schemas";
import { settingsFor } from "./settings-file";
import type { Repository } from "./surroundings/repository";
import { surroundingsOf } from "./surroundings/surroundings";
import { isWriteUp } from "./write-ups";

/** What all roots share. */
export interface Sources {
  readonly host: Host;
  readonly files: FileStore;
  readonly inputs: Inputs;
  readonly schemas: Schemas;
  readonly afterApply: boolean;
  readonly repository: Repository;
}

/** What is analysed: a root, with one of its plans. */
export interface Subject {
  readonly root: Root;
  readonly plan?: PlanEntry;
}

export interface Analysis extends Subject, Outcome {
  /** Gives only whole reports, even for a draft. */
  readonly fixable: Fixable;
  /** The files and folders that the report depends on. */
  readonly paths: ReadonlySet<string>;
  /** Set on a draft: the whole analysis that it was made from. */
  readonly basis?: Analysis;
}

/** What the engine takes, and how to finish the report that it gives. */
interface Job {
  readonly input: AnalysisInput;
  readonly complete: (outcome: Outcome) => Outcome;
}

export function analyseRoot(subject: Subject, sources: Sources): Analysis {
  const files = new RootFiles(subject.root, sources, new Map(), subject.plan);
  const { input, complete } = jobFor(subject, files, sources);
  const outcome = complete(analyse(input));
  const fixable = fixableOf(files, sources, (texts) => (texts.size === 0 ? outcome : whatIf(subject, texts, sources)));
  return { ...subject, ...outcome, fixable, paths: files.paths };
}

/** Undefined where the engine makes no draft. `file` must be all that has changed since the basis. */
export function draftRoot(basis: Analysis, file: string, sources: Sources): Analysis | undefined {
  const { root, plan } = basis;
  const files = new RootFiles(root, sources, new Map(), plan);
  const { input, complete } = jobFor(basis, files, sources);
  const draft = draftOf(basis, input, file);
  if (!draft) return undefined;
  for (const path of basis.paths) files.paths.add(path);
  const fixable = fixableOf(files, sources, (texts) => whatIf(basis, texts, sources));
  return { root, plan, ...complete(draft), fixable, paths: files.paths, basis };
}

function fixableOf(files: RootFiles, { repository }: Sources, analyse: Fixable["analyse"]): Fixable {
  return { read: (file) => files.read(file), analyse, adopt: (byFile) => repository.underPaths(byFile, files.paths) };
}

function whatIf(subject: Subject, texts: Texts, sources: Sources): Outcome {
  const { input, complete } = jobFor(subject, new RootFiles(subject.root, sources, texts, subject.plan), sources);
  return complete(analyse(input));
}

function jobFor({ root, plan }: Subject, files: RootFiles, sources: Sources): Job {
  const rules = RULES.map(({ id }) => id);
  const settings = settingsFor(root.folder, (path) => files.read(path), rules);
  const schemaFile = sources.schemas.fileFor(root);
  if (schemaFile !== undefined) files.paths.add(schemaFile);
  const schema = schemaFile === undefined ? undefined : sources.schemas.read(schemaFile);
  const standingOf = gitStanding(files, sources.host);
  const isTrackedThoughIgnored = (file: string): boolean =>
    standingOf(file) === "ignored" && sources.repository.tracked.has(file);

  const site = files.site();
  const input: AnalysisInput = {
    root: root.codeFolder,
    files,
    plan: plan?.plan,
    documents: root.documents,
    states: root.states,
    variableFiles: root.variableFiles,
    schema: schema && "attribute" in schema ? schema : undefined,
    settings: settings.settings,
    madeAt: site.plan?.madeAt,
    afterApply: sources.afterApply,
    surroundings: surroundingsOf(files, sources.host),
    editedAfterPlan: (file) => (files.isOverlaid(file) ? Infinity : site.editedAfterPlan(file)),
    wouldGitTrack: (file) =>
      !sources.inputs.get(file)?.isVirtual &&
      sources.repository.mayHold(file) &&
      (standingOf(file) === "clear" || isTrackedThoughIgnored(file)),
    isTrackedThoughIgnored,
    sampleKindOf: (file) => sources.repository.sampleKindOf(file),
    isFoundDocument: (file) => sources.inputs.merelyFound(file) !== undefined,
    isFoundWriteUp(file) {
      const document = sources.inputs.merelyFound(file);
      return document !== undefined && isWriteUp(document);
    },
  };

  const complete = ({ report, ...rest }: Outcome): Outcome => {
    const { outputMask } = rest.reporting;
    const findings = withoutExcluded(report, (file) => settings.isExcluded(file));
    const own = [...files.problems, ...settings.problems, ...(schema && "message" in schema ? [schema] : [])];
    const problems = [
      ...report.problems,
      ...own.map((one) => clearProblem(one, (message) => outputMask.string(message))),
    ];
    return { ...rest, report: { ...report, findings, problems } };
  };
  return { input, complete };
}
