// `--history FILE`: one file for all the root modules of a run.
import { type HistoryProblem, RememberedPlans } from "../api/remembered-plans";
import type { Result } from "../api/results";
import { toEnginePath } from "../host/disk";
import { BadInput, BadUsage } from "./exit";
import { shownProblem } from "./paths";

export class HistoryFile {
  readonly plans: RememberedPlans;
  readonly #file: string;

  constructor(name: string) {
    if (name === "" || name === "-") throw new BadUsage("`--history` takes the name of a file.");
    this.#file = toEnginePath(name);
    this.plans = new RememberedPlans({
      fileFor: () => this.#file,
      // An empty one selects nothing.
      workspaceOf: () => (process.env.TF_WORKSPACE === "" ? undefined : process.env.TF_WORKSPACE),
    });
    const problem = this.plans.open(this.#file);
    if (problem) throw new BadInput(messageOf(problem));
  }

  /** Gives the message of a failure. */
  async save(results: readonly Result[]): Promise<string | undefined> {
    const [problem] = await this.plans.save(results, this.#file);
    return problem && messageOf(problem);
  }
}

function messageOf(problem: HistoryProblem): string {
  const advice = " It is left as it is. To start afresh, delete it or name another file.";
  return shownProblem(problem) + (problem.isInContent ? advice : "");
}
