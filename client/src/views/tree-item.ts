// How a row of the plan tree looks. Colours are the theme's, and no state is told by colour alone.
import { type Command, MarkdownString, ThemeColor, ThemeIcon, TreeItem, TreeItemCollapsibleState } from "vscode";
import type { Protocol2CodeConverter } from "vscode-languageclient";
import type { TreeNode } from "../../../server/src/lsp/protocol";
import { markOf } from "./marks";
import type { MoreRow } from "./plan-tree";

type Icon = readonly [id: string, color?: string];

const KIND_ICONS: Record<TreeNode["kind"], Icon> = {
  root: ["root-folder"],
  module: ["package"],
  cause: ["tag"],
  edit: ["git-commit"],
  resource: ["symbol-object"],
  attribute: ["symbol-property"],
  message: ["info"],
};

const ACTION_ICONS: Record<NonNullable<TreeNode["action"]>, Icon> = {
  create: ["diff-added", "charts.green"],
  update: ["diff-modified", "charts.blue"],
  delete: ["diff-removed", "charts.red"],
  replace: ["arrow-swap", "charts.red"],
  read: ["eye"],
  forget: ["debug-disconnect"],
  "no-op": ["diff-renamed"],
};

const SEVERITY_ICONS: Record<NonNullable<TreeNode["severity"]>, Icon> = {
  error: ["error", "problemsErrorIcon.foreground"],
  warning: ["warning", "problemsWarningIcon.foreground"],
  info: ["info", "problemsInfoIcon.foreground"],
};

const STATES: Record<TreeNode["children"], TreeItemCollapsibleState> = {
  none: TreeItemCollapsibleState.None,
  collapsed: TreeItemCollapsibleState.Collapsed,
  expanded: TreeItemCollapsibleState.Expanded,
};

export function nodeItem(node: TreeNode, converter: Protocol2CodeConverter): TreeItem {
  const [icon, color] = iconOf(node);
  const item = new TreeItem(node.label, STATES[node.children]);
  item.id = node.id;
  item.description = node.description;
  item.tooltip = node.tooltipMarkdown === undefined ? node.accessibleLabel : new MarkdownString(node.tooltipMarkdown);
  item.accessibilityInformation = { label: node.accessibleLabel };
  item.iconPath = new ThemeIcon(icon, color === undefined ? undefined : new ThemeColor(color));
  item.resourceUri = markOf(node);
  item.contextValue = abilitiesOf(node);
  item.command = goTo(node, converter);
  return item;
}

export function moreItem(row: MoreRow): TreeItem {
  const item = new TreeItem("Show more");
  item.description = `${row.remaining.toLocaleString("en")} left`;
  item.iconPath = new ThemeIcon("ellipsis");
  item.command = { title: "Show more", command: "driftlens.showMore", arguments: [row] };
  return item;
}

function iconOf({ kind, action, severity }: TreeNode): Icon {
  if (kind === "resource" && action) return ACTION_ICONS[action];
  if (kind !== "root" && kind !== "module" && kind !== "edit" && severity) return SEVERITY_ICONS[severity];
  return KIND_ICONS[kind];
}

/** The words that the menus in package.json look for. */
function abilitiesOf({ kind, diff, finding, hasFixes }: TreeNode): string {
  return [kind, diff && "diff", finding && "finding", hasFixes && "fixes"].filter(Boolean).join(" ");
}

function goTo({ location }: TreeNode, converter: Protocol2CodeConverter): Command | undefined {
  if (!location) return undefined;
  const { uri, range } = converter.asLocation(location);
  return { title: "Go to code", command: "vscode.open", arguments: [uri, { selection: range, preserveFocus: true }] };
}
