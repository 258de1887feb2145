import type { Path } from "../base/path";
import type { RuleId } from "../base/rule-id";
import type { Text } from "../base/text";
import type { ChangedResource } from "../changes/changed-resource";
import { adviceOn, knownBug } from "../knowledge/known-bugs";

/** What is publicly known about an attribute, and which provider version to move to. */
export function knownAdvice(
  rule: RuleId,
  { resource, path }: { resource: ChangedResource; path: Path },
): Text | undefined {
  const locked = (provider: string): string | undefined => resource.changes.code.lockedVersion(provider);
  const bug = knownBug(rule, resource.type, path, locked);
  return bug && adviceOn(bug, locked);
}
