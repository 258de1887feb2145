import type { Path } from "../base/path";
import type { RuleId } from "../base/rule-id";
import type { Text } from "../base/text";
import type { ChangedResource } from "../diff/changed-resource";
import { adviceOn, knownBug } from "../facts/known-bugs";
import type { Config } from "../modules/config";

/** What is publicly known about an attribute, and which provider version to move to. */
export function adviceOnAttribute(rule: RuleId, type: string, path: Path, code: Config): Text | undefined {
  const locked = (provider: string): string | undefined => code.lockedVersion(provider);
  const bug = knownBug(rule, type, path, locked);
  return bug && adviceOn(bug, locked);
}

/** The same, for an attribute that a plan changes. */
export function knownAdvice(
  rule: RuleId,
  { resource, path }: { resource: ChangedResource; path: Path },
): Text | undefined {
  return adviceOnAttribute(rule, resource.type, path, resource.changes.code);
}
