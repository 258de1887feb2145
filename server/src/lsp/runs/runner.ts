import type { Result } from "../../api/results";
import { type RunFailure, terraformFor, type TerraformRuns } from "../../api/terraform";
import { Declined } from "../commands/command";
import type { Session } from "../session";
import { uriOf } from "../uris";

type Job = (terraform: TerraformRuns) => Promise<RunFailure | undefined>;

/** The one place where the server starts programs, and so the one that checks for trust. */
export class Runner {
  /** By the root's id. */
  readonly #running = new Map<string, { readonly controller: AbortController; readonly done: Promise<unknown> }>();

  constructor(private readonly session: Session) {}

  isBusy(root: string): boolean {
    return this.#running.has(root);
  }

  /** Shows progress that the user can cancel. Throws `Declined` when the job fails, and is false when it is cancelled. */
  async run(result: Result, title: string, job: Job): Promise<boolean> {
    const { root } = result;
    const label = this.session.labelOf(root.id);
    if (!this.session.client.isTrusted) throw new Declined("Running Terraform needs a trusted workspace.");
    if (!root.isRunnable) throw new Declined(`${label} has no root module in this workspace to run in.`);
    if (this.isBusy(root.id)) throw new Declined(`Terraform is running in ${label} already.`);

    const controller = new AbortController();
    const done = this.#withProgress(`${title} ${label}`, controller, async () =>
      job(await this.#setUp(result, controller)),
    );
    this.#running.set(root.id, { controller, done });
    try {
      const failure = await done;
      if (failure) throw this.#explained(failure, label);
      return true;
    } catch (error) {
      if (controller.signal.aborted) return false;
      throw error;
    } finally {
      this.#running.delete(root.id);
    }
  }

  /** Waits for the programs to end, so that each releases its state lock. */
  async stop(): Promise<void> {
    const runs = [...this.#running.values()];
    for (const { controller } of runs) controller.abort();
    await Promise.allSettled(runs.map(({ done }) => done));
  }

  async #setUp(result: Result, { signal }: AbortController): Promise<TerraformRuns> {
    const { program, varFiles, workspace } = (await this.session.client.settings(uriOf(result.root.id))).plan ?? {};
    return terraformFor(result, { program, varFiles, workspace, signal });
  }

  async #withProgress<Answer>(
    title: string,
    controller: AbortController,
    work: () => Promise<Answer>,
  ): Promise<Answer> {
    const progress = await this.session.client.beginProgress(title);
    progress.token.onCancellationRequested(() => controller.abort());
    return work().finally(() => progress.done());
  }

  #explained({ advice, output }: RunFailure, label: string): Declined {
    if (output === "") return new Declined(advice);
    this.session.connection.console.info(`${label}:\n${output}`);
    const firstError = /\bError: (.*?)\.?$/m.exec(output)?.[1];
    return new Declined(`${advice} ${label} failed${firstError ? `: ${firstError}` : ""}. See the driftlens log.`);
  }
}
