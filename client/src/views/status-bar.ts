// One line about the plan of the root module that the user is working in.
import { Disposable, StatusBarAlignment, ThemeColor, window } from "vscode";
import type { PlanStatus, RootStatus } from "../../../server/src/lsp/protocol";
import type { Server } from "../server";
import { FOCUS_VIEW } from "./plan-view";
import { age, count, literal } from "./words";

const AGE_INTERVAL = 30_000;

export class StatusBar implements Disposable {
  readonly item = window.createStatusBarItem("driftlens.summary", StatusBarAlignment.Left);
  readonly #parts: Disposable;

  constructor(server: Server) {
    const update = (): void => this.#update(server.roots ?? []);
    const timer = setInterval(update, AGE_INTERVAL);
    this.item.name = "driftlens: plan summary";
    this.item.command = FOCUS_VIEW;
    this.#parts = Disposable.from(
      this.item,
      server.onDidChange(update),
      window.onDidChangeActiveTextEditor(update),
      new Disposable(() => clearInterval(timer)),
    );
  }

  dispose(): void {
    this.#parts.dispose();
  }

  #update(roots: readonly RootStatus[]): void {
    const root = rootOfActiveFile(roots) ?? rootWithNewestPlan(roots);
    if (!root) {
      this.item.hide();
      return;
    }
    const summary = root.plan ? describe(root.plan).join(" · ") : "No plan";
    const hasErrored = root.plan?.status === "errored";
    this.item.text = `$(diff) ${roots.length > 1 ? `${literal(root.label)}: ` : ""}${summary}`;
    const staleness = root.plan?.staleness ? ` ${root.plan.staleness}` : "";
    this.item.tooltip = `driftlens: ${root.plan?.label ?? "no plan"} for ${root.label}.${staleness} Click to open the plan tree.`;
    this.item.accessibilityInformation = { label: `Plan for ${root.label}: ${summary}`, role: "button" };
    this.item.backgroundColor = hasErrored ? new ThemeColor("statusBarItem.errorBackground") : undefined;
    this.item.show();
  }
}

function describe({ summary, realChanges, madeAt, status, isStale }: PlanStatus): string[] {
  const parts = [summary];
  if (summary !== "No changes") parts.push(count(realChanges, "real change"));
  if (status !== "complete") parts.push(status);
  parts.push(isStale ? `${age(madeAt)}, stale` : age(madeAt));
  return parts;
}

function rootOfActiveFile(roots: readonly RootStatus[]): RootStatus | undefined {
  const file = window.activeTextEditor?.document.uri.toString();
  const around = roots.filter(({ uri }) => file === uri || file?.startsWith(`${uri}/`));
  return around.sort((a, b) => b.uri.length - a.uri.length)[0];
}

function rootWithNewestPlan(roots: readonly RootStatus[]): RootStatus | undefined {
  return [...roots].sort((a, b) => (b.plan?.madeAt ?? 0) - (a.plan?.madeAt ?? 0))[0];
}
