import { plainText } from "../../base/text";
import type { RangeEdit } from "../../report/report";
import { fixAllEdits, fixesOf, toWorkspaceEdit } from "../edits";
import { findingAt } from "../finding-targets";
import type { FixChoice, FindingTarget } from "../protocol";
import type { Session } from "../session";
import { pathOf } from "../uris";
import { count } from "../wording";
import { type Command, Declined, resultFor, tell } from "./command";

export async function fixChoices(target: FindingTarget, session: Session): Promise<FixChoice[]> {
  const found = await findingAt(target, session);
  return (found ? fixesOf(found, session) : []).map(({ title: words, isPreferred, caution }) => {
    const title = plainText(words);
    return {
      title,
      isPreferred,
      caution: caution && plainText(caution),
      target: { root: target.root, key: target.key, title },
    };
  });
}

export function applyFix(session: Session): Command<"applyFix"> {
  return async (target) => {
    const found = await findingAt(target, session);
    const fix = found && fixesOf(found, session).find(({ title }) => plainText(title) === target.title);
    if (!fix) throw new Declined("This fix no longer applies: the code or the plan has changed.");
    await apply(target.title, fix.edits, session);
    return tell(`Applied: ${target.title}`, session);
  };
}

export function fixAll(session: Session): Command<"fixAll"> {
  return async (target) => {
    const file = target.isFileOnly ? pathOf(target.uri ?? "") : undefined;
    const results = file === undefined ? [await resultFor(target, session)] : await session.analyser.resultsFor(file);
    if (!results.every((result) => result !== undefined)) return null;
    const fixed = fixAllEdits(results, file, session);
    if (fixed.count === 0)
      return tell(
        "No fix is safe to apply unasked. Each finding's hover says why, and its quick fixes let you decide.",
        session,
      );
    if (!fixed.edits)
      throw new Declined("Together, these fixes make an edit that would hold a secret. Apply them one at a time.");
    await apply("Apply all safe fixes", fixed.edits, session);
    return tell(`Fixed ${count(fixed.count, "finding")}.`, session);
  };
}

async function apply(label: string, edits: readonly RangeEdit[], session: Session): Promise<void> {
  const { applied } = await session.connection.workspace.applyEdit({ label, edit: toWorkspaceEdit(edits, session) });
  if (!applied) throw new Declined("The editor did not apply the edit. If the file was changing, try again.");
}
