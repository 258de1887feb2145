import type { RuleId, Severity } from "../base/rule-id";

export interface Settings {
  readonly severities: Readonly<Partial<Record<RuleId, Severity | "off">>>;
  /** Attributes that another system owns, as `TYPE.PATH` patterns: `aws_instance.tags.Patch*`. */
  readonly ownedAttributes: readonly string[];
}

export const DEFAULT_SETTINGS: Settings = { severities: {}, ownedAttributes: [] };
