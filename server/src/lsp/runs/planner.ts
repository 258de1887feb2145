import { disk } from "../../host/disk";
import type { Result, RootInfo } from "../../api/results";
import { Declined } from "../commands/command";
import type { Session } from "../session";
import { uriOf } from "../uris";
import type { Runner } from "./runner";
import type { PlanKind, Storage } from "./storage";

const KINDS: readonly PlanKind[] = ["plan", "drift check"];

/** Makes plans, fetches schemas, and finds both again after a restart. */
export class Planner {
  readonly #restored = new Set<string>();

  constructor(
    private readonly session: Session,
    private readonly runner: Runner,
    private readonly storage: Storage,
  ) {
    if (session.client.options.storagePath !== undefined) session.analyser.afterEachLoad(() => this.#restore());
  }

  /** The root's result with the new plan. Undefined when the user cancels. */
  async plan(result: Result, kind: PlanKind): Promise<Result | undefined> {
    const { analyser, client, engine, histories, workspace } = this.session;
    const { root } = result;
    const file = this.storage.planFile(root, kind);
    // An edit made while Terraform runs is not in the plan.
    const startedAt = Date.now();
    const title = kind === "plan" ? "Planning" : "Checking for drift in";
    const settings = await client.settings(uriOf(root.id));
    const isDone = await this.runner.run(result, title, async (terraform) => {
      const failure = await terraform.plan(file, { refreshOnly: kind === "drift check" });
      const schema = this.storage.schemaFile(engine.lockDigestOf(root));
      // A schema only sharpens the findings, so failing to get one is no failure.
      if (!failure && schema && !disk.stat(schema)) await terraform.schema(schema);
      return failure;
    });
    if (!isDone) return undefined;

    histories.didPlan(file, settings.plan?.workspace);
    const { problem } = await engine.addInput({ file, chunks: disk.chunks(file), madeAt: startedAt, root: root.id });
    this.#useSchema(root);
    workspace.choosePlan(root.id, undefined);
    analyser.analyse();
    if (problem) throw new Declined(`The plan can't be read. ${problem.message}`);
    const fresh = await analyser.current(root.id);
    if (fresh?.plan?.file === file) return fresh;
    // Another plan claims to be newer, as after a clock was set back.
    workspace.choosePlan(root.id, fresh?.root.plans.find((plan) => plan.file === file)?.id);
    return analyser.current(root.id);
  }

  async #restore(): Promise<void> {
    const { engine } = this.session;
    for (const root of engine.roots().values()) {
      if (!root.isRunnable || this.#restored.has(root.id)) continue;
      this.#restored.add(root.id);
      const files = KINDS.map((kind) => this.storage.planFile(root, kind)).filter((file) => disk.stat(file));
      for (const file of files) await engine.addInput({ file, chunks: disk.chunks(file), root: root.id });
      if (files.length > 0) this.#useSchema(root);
    }
  }

  #useSchema(root: RootInfo): void {
    const { engine } = this.session;
    const schema = this.storage.schemaFile(engine.lockDigestOf(root));
    if (schema && disk.stat(schema)) engine.addSchema(schema, root.id);
  }
}
