// The binary plans that were found. Reading one takes Terraform, so each must have been judged in another form.
import { posix } from "node:path";
import { essenceOf, SAME_MOMENT_MS } from "../../diff/stale/edits";
import { disk } from "../../host/disk";
import { unzip } from "../../host/zip";
import { codeFilesAmong } from "../../modules/files";
import { type BinaryPlan, isPlanPart, isShownBy, readBinaryPlan } from "../../plan/binary";
import type { Plan } from "../../plan/model";
import { parseHcl } from "../../syntax/parse";
import type { FileStore } from "../../workspace/file-store";
import type { Root } from "../../workspace/roots";
import type { FoundFile } from "../../workspace/scan";
import type { Judged } from "./judge";
import { failing, OUTDATED, type Remark, skipping } from "./remarks";

const UNREAD =
  "this binary plan was not read: that runs Terraform, so it is done only if `--plan` names it. Name it, or save `terraform show -json` of it";

export function remarksOnBinaryPlans(
  binaries: readonly FoundFile[],
  { workspace, analyses, nameOf }: Judged,
  skipped: readonly Plan[],
): Remark[] {
  const runnable = [...workspace.roots().values()].filter(({ isRunnable }) => isRunnable);
  return binaries.flatMap(({ file, modifiedAt }) => {
    const bytes = disk.read(file);
    const parts = bytes && unzip(bytes, isPlanPart);
    const binary = parts && readBinaryPlan(parts);
    const own = runnable.filter(({ folder }) => folder === posix.dirname(file));
    const roots = own.length > 0 ? own : runnable;
    const judged = analyses.flatMap(({ root, plan }) =>
      plan && (own.length === 0 || !root.isRunnable || own.includes(root)) ? plan : [],
    );
    // An archive that can't be opened is taken for the plan that was shown after it.
    const isShown = judged.some((entry) =>
      binary ? isShownBy(binary, entry.plan) : entry.madeAt > modifiedAt - SAME_MOMENT_MS,
    );
    if (isShown) return [];
    const stale = binary && skipped.find((plan) => plan.timestamp !== undefined && isShownBy(binary, plan));
    if (stale) return skipping(file, `it is the same plan as \`${nameOf(stale.file)}\``);
    const reasons = roots.map((root) => {
      const variable = binary && workspace.plansOf(root).editedVariable(binary.variables, modifiedAt);
      if (variable) return `\`${nameOf(variable.file.path)}\` gives another value than the plan's`;
      if (binary?.code.size) {
        const changed = changedFile(binary, root, workspace.files);
        return changed && `it was not made from \`${nameOf(changed)}\` as that is now`;
      }
      return workspace.plansOf(root).hasNewerCode(modifiedAt) ? OUTDATED : undefined;
    });
    const [reason] = reasons;
    return reason !== undefined && !reasons.includes(undefined) ? skipping(file, reason) : failing(file, UNREAD);
  });
}

/** A file that only the plan has may have been generated for it. Downloaded modules may be of any version. */
function changedFile({ code }: BinaryPlan, { codeFolder }: Root, files: FileStore): string | undefined {
  for (const [relative, texts] of code) {
    if (/^\/|^\w:|(?:^|\/)\.terraform\//.test(relative)) continue;
    const folder = posix.resolve(codeFolder, relative);
    for (const name of codeFilesAmong(files.list(folder))) {
      const now = files.parse(posix.join(folder, name));
      const was = texts.get(name);
      // Terraform reads no `.tofu` file.
      if (!now || was === now.text || (was === undefined && name.includes(".tofu"))) continue;
      if (essenceOf(now) !== essenceOf(parseHcl(now.path, was ?? ""))) return now.path;
    }
  }
  return undefined;
}
