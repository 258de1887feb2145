import type { Result } from "../../api/results";
import { named, type NameText } from "../../base/names";
import { listOf, plainText } from "../../base/text";
import type { Report } from "../../report/report";
import type { Planner } from "../runs/planner";
import type { Session } from "../session";
import { type Command, Declined, resultFor, tell } from "./command";
import { describePlan } from "./plan";

export function verify(session: Session, planner: Planner): Command<"verify"> {
  return async (target) => {
    const before = await resultFor(target, session);
    if (!before) return null;
    const { buffers, engine } = session;
    const unsaved = buffers.paths.find((path) => before.paths.has(path) && engine.isUnsaved(path));
    if (unsaved) throw new Declined(`Save ${session.labelOf(unsaved)} first: Terraform plans what is on disk.`);
    const old = diffsOf(before.report);
    const after = await planner.plan(before, "plan");
    return after ? tell(`${session.labelOf(after.root.id)}: ${verdict(old, after, !!before.plan)}`, session) : null;
  };
}

/** Each diff by its name, and whether the code seemed to have fixed it. */
function diffsOf({ plan }: Report): Map<NameText, boolean> {
  return new Map(
    (plan?.changes ?? []).flatMap(({ address, action, attributes, isFixedInCode: isFixed }): [NameText, boolean][] => {
      const reasons = attributes.filter(({ cause }) => cause !== "computed");
      if (reasons.length === 0) return action === "no-op" ? [] : [[named`${address}`, isFixed]];
      return reasons.map(({ path, isFixedInCode }) => [named`${address}.${path}`, isFixedInCode]);
    }),
  );
}

function verdict(old: ReadonlyMap<NameText, boolean>, after: Result, hadPlan: boolean): string {
  // What a partial plan leaves out is not gone.
  if (!hadPlan || after.report.plan?.status !== "complete") return describePlan(after);
  const now = diffsOf(after.report);
  const gone = [...old.keys()].filter((name) => !now.has(name));
  const failed = [...old].filter(([name, seemedFixed]) => seemedFixed && now.has(name)).map(([name]) => name);
  const added = [...now.keys()].filter((name) => !old.has(name));
  const list = (words: string, names: readonly NameText[]): string[] =>
    names.length > 0 ? [`${words} ${plainText(listOf(names))}.`] : [];
  return [
    describePlan(after),
    ...list("The fix did not hold for", failed),
    ...list("Gone:", gone),
    ...(gone.length === 0 && now.size > 0 ? ["No diff is gone."] : []),
    ...list("New:", added),
  ].join(" ");
}
