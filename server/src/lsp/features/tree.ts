import { adviceOf } from "../../api/review/words";
import { isDefined } from "../../base/collections";
import { plainText } from "../../base/text";
import { type TreePage, type TreeParams, TreeRequest } from "../protocol";
import type { Session } from "../session";
import { type Branch, messageBranch } from "../tree/branch";
import { rootBranch } from "../tree/roots";
import { uriOf } from "../uris";

const PAGE_SIZE = 200;

/** More roots than this start closed. */
const MOST_EXPANDED = 3;

export function provideTree(session: Session): void {
  session.connection.onRequest(
    TreeRequest,
    session.client.guarded((params) => page(params, session)),
  );
}

/** A node's id is the list of keys that lead to it, so the server keeps nothing for the tree. */
async function page(
  { parent = "[]", groupBy, hideNoise, offset = 0 }: TreeParams,
  session: Session,
): Promise<TreePage> {
  const planned = await session.analyser.refreshed(({ plan }) => plan !== undefined);
  const roots = planned.map((result) =>
    rootBranch({ result, session, groupBy, hideNoise }, planned.length <= MOST_EXPANDED),
  );
  const advice = adviceOf(planned);
  const top = [...roots.filter(isDefined), ...(advice ? [messageBranch(plainText(advice))] : [])];
  const keys = JSON.parse(parent) as string[];
  const children = keys.reduce((level, key) => byKey(level.get(key)?.children() ?? []), byKey(top));
  // The advice is about them all, and goes with the first.
  const rootOf = (key: string): string => (planned.find(({ root }) => root.id === key) ?? planned[0])?.root.id ?? key;
  const nodes = [...children].slice(offset, offset + PAGE_SIZE).map(([key, branch]) => ({
    id: JSON.stringify([...keys, key]),
    root: uriOf(keys[0] ?? rootOf(key)),
    ...branch.describe(),
  }));
  return { nodes, remaining: Math.max(0, children.size - offset - PAGE_SIZE) };
}

/** Masking can make two keys the same, and so can a path that stops at a set. */
function byKey(branches: readonly Branch[]): Map<string, Branch> {
  const keyed = new Map<string, Branch>();
  for (const [index, branch] of branches.entries())
    keyed.set(keyed.has(branch.key) ? `${branch.key} ${index}` : branch.key, branch);
  return keyed;
}
