// A folder in memory as the workspace finds it, for what depends on the files around a root module.
import { posix } from "node:path";
import { plainText } from "../../server/src/base/text";
import { Workspace } from "../../server/src/workspace/workspace";
import { MemoryHost } from "../workspace/memory-host";
import { Checked, edited, type Files, ROOT } from "./engine";

/** Each changed attribute's origin, as `file:line`. */
export function originsIn({ report, details }: Pick<Checked, "report" | "details">) {
  const attributes = report.plan.changes.flatMap((change) => change.attributes);
  return attributes.map((attribute) => {
    const origin = details.originOf(attribute);
    return origin && `${posix.relative(ROOT, origin.file)}:${origin.range.start.line + 1}`;
  });
}

/** The root module that has a plan. `later` holds the files that were written after that. */
export async function opened(files: Files, later: Files = {}) {
  const host = new MemoryHost();
  for (const [name, text] of Object.entries(files)) host.write(posix.resolve(ROOT, name), text);
  for (const [name, text] of Object.entries(later)) host.write(posix.resolve(ROOT, name), text, 60_000);
  const workspace = new Workspace(host, { folders: [ROOT] });
  await workspace.load();
  const { report, details } = workspace.analyseAll().find(({ plan }) => plan);
  const fixes = report.findings.map((finding) => details.fixesOf(finding));
  const isAccepting = ({ kind }) => kind === "accept-remote";
  const fix = fixes.flatMap(({ offered }) => offered).find(isAccepting);
  const refusal = fixes.flatMap(({ withheld }) => withheld).find(isAccepting);
  const all = { ...files, ...later };
  return {
    report,
    origins: originsIn({ report, details }),
    /** The files that `accept-remote` changes, as it leaves them. */
    accepted:
      fix && Object.fromEntries(Object.entries(edited(all, fix.edits)).filter(([name, text]) => text !== all[name])),
    caution: fix?.caution && plainText(fix.caution),
    refusal: refusal && plainText(refusal.reason),
  };
}
