// The frame around the plan tree: its badge, its subtitle, and which welcome text shows while it is empty.
import { commands, Disposable, type TreeView, window } from "vscode";
import type { Server } from "../server";
import { marks } from "./marks";
import type { PlanTree, Row } from "./plan-tree";
import { count } from "./words";

const VIEW = "driftlens.plan";
export const FOCUS_VIEW = `${VIEW}.focus`;

export class PlanView implements Disposable {
  readonly widget: TreeView<Row>;
  readonly #parts: Disposable;

  constructor(server: Server, tree: PlanTree) {
    this.widget = window.createTreeView(VIEW, { treeDataProvider: tree, showCollapseAll: true });
    this.#parts = Disposable.from(
      this.widget,
      window.registerFileDecorationProvider(marks),
      tree.onDidChangeTreeData(() => this.#update(server, tree)),
    );
  }

  dispose(): void {
    this.#parts.dispose();
  }

  #update(server: Server, tree: PlanTree): void {
    const findings = (server.roots ?? []).reduce((sum, root) => sum + (root.plan ? root.findings : 0), 0);
    this.widget.badge = findings > 0 ? { value: findings, tooltip: count(findings, "finding") } : undefined;
    // A view that is alone in its container shows no description, so this is a message.
    const state = stateOf(server);
    this.widget.message = state === "plan" && tree.arrangement.hideNoise ? "Certain noise is hidden." : undefined;
    void commands.executeCommand("setContext", "driftlens.state", state);
  }
}

function stateOf({ roots, isStopped }: Server): "stopped" | "starting" | "noCode" | "noPlan" | "plan" {
  if (!roots) return isStopped ? "stopped" : "starting";
  if (roots.length === 0) return "noCode";
  return roots.some(({ plan }) => plan) ? "plan" : "noPlan";
}
