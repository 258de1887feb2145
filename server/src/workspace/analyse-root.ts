import { analyse } from "../analysis/analyse";
import type { Report } from "../analysis/report";
import { RULES } from "../rules";
import type { FileStore } from "./file-store";
import type { Fixable, Texts } from "./fix-all";
import { gitTracking } from "./git";
import type { Host } from "./host";
import type { Inputs } from "./inputs";
import type { PlanEntry } from "./plan-order";
import { RootFiles } from "./root-files";
import type { Root } from "./roots";
import type { Schemas } from "./schemas";
import { settingsFor } from "./settings-file";
import { mindingOtherRoots } from "./shared-code";

/** What all roots share. */
export interface Sources {
  readonly host: Host;
  readonly files: FileStore;
  readonly inputs: Inputs;
  readonly schemas: Schemas;
  readonly afterApply: boolean;
  /** How many roots run a folder's code. */
  readonly usersOf: (folder: string) => number;
}

export interface Analysis {
  readonly root: Root;
  readonly plan?: PlanEntry;
  readonly report: Report;
  readonly fixable: Fixable;
  /** The files and folders that the report depends on. */
  readonly paths: ReadonlySet<string>;
}

export function analyseRoot(root: Root, plan: PlanEntry | undefined, sources: Sources): Analysis {
  const files = new RootFiles(root, sources.files, new Map());
  const report = reportOn(root, plan, files, sources);
  const whatIf = (texts: Texts): Report => reportOn(root, plan, new RootFiles(root, sources.files, texts), sources);
  const fixable: Fixable = {
    read: (file) => files.read(file),
    analyse: (texts) => (texts.size === 0 ? report : whatIf(texts)),
  };
  return { root, plan, report, fixable, paths: files.paths };
}

function reportOn(root: Root, plan: PlanEntry | undefined, files: RootFiles, sources: Sources): Report {
  const rules = RULES.map(({ id }) => id);
  const settings = settingsFor(root.folder, (path) => files.read(path), rules);
  const schemaFile = sources.schemas.fileFor(root);
  if (schemaFile !== undefined) files.paths.add(schemaFile);
  const schema = schemaFile === undefined ? undefined : sources.schemas.read(schemaFile);
  const isTracked = gitTracking(files, sources.host);

  const report = analyse({
    root: root.codeFolder,
    files,
    plan: plan?.plan,
    documents: root.documents,
    schema: schema && "attribute" in schema ? schema : undefined,
    settings: settings.settings,
    afterApply: sources.afterApply,
    editedAfterPlan: (file) => (plan && root.isRunnable ? (sources.files.editedAt(file) ?? 0) - plan.madeAt : 0),
    wouldGitTrack: (file) => !sources.inputs.get(file)?.isVirtual && isTracked(file),
  });

  const findings = report.findings
    .filter(({ place }) => !settings.isExcluded(place.file))
    .map((finding) => mindingOtherRoots(finding, sources.usersOf));
  const problems = [
    ...report.problems,
    ...files.problems,
    ...settings.problems,
    ...(schema && "message" in schema ? [schema] : []),
  ];
  return { ...report, findings, problems };
}
