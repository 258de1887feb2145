// What the server offers beyond plain LSP. All text in it is masked, and is plain unless it is named Markdown.
import {
  type Location,
  NotificationType,
  NotificationType0,
  RequestType,
  RequestType0,
} from "vscode-languageserver-protocol";

export interface InitializationOptions {
  /** Whether the server may run programs. It may not unless the client says so. */
  readonly isTrusted?: boolean;
  /** A folder outside the workspace, for the plans that the server makes and the schemas that it fetches. */
  readonly storagePath?: string;
  /** The client implements `SHOW_DIFF`, and shows documents of the `SCHEME`. */
  readonly hasViews?: boolean;
}

/** The `driftlens` section, which the server asks for through `workspace/configuration`. */
export interface EditorSettings {
  readonly plan?: {
    /** `terraform`, `tofu`, `terragrunt`, or a path to one. Empty to have it found. A workspace must not set it. */
    readonly program?: string;
    /** Relative to the root module. */
    readonly varFiles?: readonly string[];
    readonly workspace?: string;
  };
  readonly codeLens?: boolean;
  readonly inlayHints?: boolean;
}

/** Sent by the client when the user comes to trust the workspace. */
export const DidGrantTrust = new NotificationType0("driftlens/didGrantTrust");

// Status

/** Sent by the server after any result has changed: the tree is then out of date too. */
export const DidChangeStatus = new NotificationType<Status>("driftlens/didChangeStatus");

/** Answers once the work that is due has been done. */
export const StatusRequest = new RequestType0<Status, void>("driftlens/status");

export interface Status {
  readonly roots: readonly RootStatus[];
}

export interface RootStatus {
  /** The folder's URI. */
  readonly uri: string;
  readonly label: string;
  /** Errors and warnings. */
  readonly findings: number;
  readonly plan?: PlanStatus;
  /** Every plan that `Commands.choosePlan` can pick, newest first. */
  readonly choices: readonly PlanChoice[];
}

export interface PlanChoice {
  readonly id: string;
  readonly label: string;
  /** `+2 ~5 -1`, or `No changes`. */
  readonly summary: string;
  /** In milliseconds since 1970. */
  readonly madeAt: number;
}

export interface PlanStatus extends PlanChoice {
  readonly status: "complete" | "partial" | "errored";
  /** The changes that are not certain noise. */
  readonly realChanges: number;
  /** The code now gives something else than was planned, or the state has moved on. */
  readonly isStale: boolean;
  /** For a stale plan: why, and a few of the affected resources, as plain text. */
  readonly staleness?: string;
}

// The tree

export const TreeRequest = new RequestType<TreeParams, TreePage, void>("driftlens/tree");

export interface TreeParams {
  /**
   * Absent for the top, which lists the root modules that have a plan, and then any advice on their history. A node
   * that is gone has no children.
   */
  readonly parent?: string;
  readonly groupBy: "module" | "cause" | "edit";
  readonly hideNoise: boolean;
  /** How many children the client has already. */
  readonly offset?: number;
}

export interface TreePage {
  readonly nodes: readonly TreeNode[];
  /** How many children follow this page. */
  readonly remaining: number;
}

export interface TreeNode {
  /** Unique in the tree, and the same from one result to the next. */
  readonly id: string;
  readonly kind: "root" | "module" | "cause" | "edit" | "resource" | "attribute" | "message";
  readonly label: string;
  readonly description?: string;
  readonly tooltipMarkdown?: string;
  readonly accessibleLabel: string;
  readonly children: "none" | "collapsed" | "expanded";
  /** The URI of the root module that it belongs to. */
  readonly root: string;
  readonly action?: "create" | "update" | "delete" | "replace" | "read" | "forget" | "no-op";
  /** Of its gravest finding. */
  readonly severity?: "error" | "warning" | "info";
  readonly isNoise?: boolean;
  readonly isFixedInCode?: boolean;
  /** Where a click goes. */
  readonly location?: Location;
  /** For `SHOW_DIFF`. */
  readonly diff?: Diff;
  /** Its gravest finding, for `FixesRequest`, `Commands.applyFix` and `Commands.bugReport`. */
  readonly finding?: FindingTarget;
  readonly hasFixes?: boolean;
}

/** A finding's fixes, best first. */
export const FixesRequest = new RequestType<FindingTarget, readonly FixChoice[], void>("driftlens/fixes");

export interface FixChoice {
  readonly title: string;
  readonly isPreferred: boolean;
  /** Why it is for a person to decide. Absent for a safe fix. */
  readonly caution?: string;
  /** The argument of `Commands.applyFix`. */
  readonly target: FixTarget;
}

// Before and after

/** The scheme of the documents that the server serves through `workspace/textDocumentContent`. */
export const SCHEME = "driftlens";

/** The one command that the client implements, for code lenses. Its argument is a `Diff`. */
export const SHOW_DIFF = "driftlens.showDiff";

export interface Diff {
  readonly title: string;
  /** URIs of the `SCHEME`. */
  readonly before: string;
  readonly after: string;
}

// Commands

/**
 * For `workspace/executeCommand`, each with one argument. The server reports their progress (which the user can
 * cancel), their outcome and their failures itself, through `window/…`, and edits through `workspace/applyEdit`.
 */
export const Commands = {
  runPlan: "driftlens.server.runPlan",
  checkDrift: "driftlens.server.checkDrift",
  verify: "driftlens.server.verify",
  choosePlan: "driftlens.server.choosePlan",
  inspectText: "driftlens.server.inspectText",
  applyFix: "driftlens.server.applyFix",
  fixAll: "driftlens.server.fixAll",
  redact: "driftlens.server.redact",
  bugReport: "driftlens.server.bugReport",
} as const;

/** A result of null means that the command did not go through, and that the user has been told why. */
export interface CommandTypes {
  runPlan: { argument: RootTarget; result: Outcome };
  /** A refresh-only plan. */
  checkDrift: { argument: RootTarget; result: Outcome };
  /** Plans the saved code again, and says which of the shown plan's diffs are gone. */
  verify: { argument: RootTarget; result: Outcome };
  /** Without an id, the newest plan shows again. */
  choosePlan: { argument: RootTarget & { readonly id?: string }; result: Outcome };
  /** Reads a pasted plan, log or bug report. It shows under the root module that it fits, or as a root of its own. */
  inspectText: { argument: { readonly text: string }; result: Outcome };
  applyFix: { argument: FixTarget; result: Outcome };
  /** The fixes that need no decision, in a root module or in the one file. */
  fixAll: { argument: RootTarget & { readonly isFileOnly?: boolean }; result: Outcome };
  /** Takes the open text of the file, or else what is on disk. */
  redact: { argument: { readonly uri: string }; result: NewDocument };
  /** For a finding, or for the one on a line. */
  bugReport: { argument: FindingTarget | { readonly uri: string; readonly line: number }; result: NewDocument };
}

export interface RootTarget {
  /** A root module's folder, or a file that it reads. Where that leaves several, the server asks the user. */
  readonly uri?: string;
}

export interface FindingTarget {
  readonly root: string;
  readonly key: string;
}

export interface FixTarget extends FindingTarget {
  readonly title: string;
}

export interface Outcome {
  /** What the user has been told. */
  readonly message: string;
}

/** For the client to open, unsaved. */
export interface NewDocument {
  readonly text: string;
  readonly languageId: string;
}
