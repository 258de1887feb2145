// A tree item can be tinted and badged only as a file is, so each mark has a URI that stands for it.
import { FileDecoration, type FileDecorationProvider, ThemeColor, Uri } from "vscode";
import type { TreeNode } from "../../../server/src/lsp/protocol";

const SCHEME = "driftlens-mark";

const MARKS = new Map([
  ["fixed", new FileDecoration("✓", "Fixed in code", new ThemeColor("list.deemphasizedForeground"))],
  ["noise", new FileDecoration("≈", "Noise", new ThemeColor("descriptionForeground"))],
  ["error", new FileDecoration("!!", "Error", new ThemeColor("list.errorForeground"))],
  ["warning", new FileDecoration("!", "Warning", new ThemeColor("list.warningForeground"))],
]);

export const marks: FileDecorationProvider = {
  provideFileDecoration: ({ scheme, authority }) => (scheme === SCHEME ? MARKS.get(authority) : undefined),
};

export function markOf(node: TreeNode): Uri | undefined {
  const name = markName(node);
  return name === undefined ? undefined : Uri.from({ scheme: SCHEME, authority: name, path: "/" });
}

function markName({ kind, severity, isNoise, isFixedInCode }: TreeNode): string | undefined {
  if (severity === "error") return kind === "resource" ? severity : undefined;
  if (isFixedInCode) return "fixed";
  if (isNoise) return "noise";
  return kind === "resource" && severity === "warning" ? severity : undefined;
}
