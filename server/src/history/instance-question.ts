// Whether the code makes an instance that the plan creates or destroys.
import type { Path } from "../base/path";
import type { ChangedResource } from "../diff/changed-resource";
import { evaluate } from "../eval/evaluate";
import { evaluatorOf } from "../eval/module-evaluator";
import { instanceOf, type ModuleInstance } from "../modules/instances";
import { endpointOf, isCall } from "../modules/moved";
import type { Checkout } from "./checkout";
import { findNoted, Footprint, NotedModule } from "./footprint";
import type { Question, Reading, StoredMatch } from "./question";
import type { Revision } from "./revision";
import { type Pin, pinsOfModule } from "./pins";

export class InstanceQuestion implements Question {
  readonly path: Path = [];
  readonly canBeProved = true;

  constructor(
    private readonly resource: ChangedResource,
    private readonly checkout: Checkout,
    /** The step of the address at which to stop. */
    private readonly depth = Infinity,
  ) {}

  narrowedTo({ depth }: Reading): Question {
    return new InstanceQuestion(this.resource, this.checkout, depth);
  }

  read(revision: Revision): Reading {
    const { address } = this.resource.change;
    const footprint = new Footprint(this.checkout);
    const { code } = revision.evaluation();
    let answer: Reading = { revision, state: "known", address, footprint, isMade: true };
    let use: ModuleInstance | undefined = code.root;
    for (const [depth, segment] of endpointOf(address).entries()) {
      // A call's code may not be on disk.
      if (!(use?.module instanceof NotedModule)) return { ...answer, state: "open", isMade: undefined };
      const declaration = findNoted(use.module.plain, segment.name, footprint);
      if (!declaration) return { revision, state: "known", address, footprint, isMade: false, depth };
      const block = instanceOf(declaration, use, segment.key);
      const repetition = evaluatorOf(use).repetitionOf(declaration);
      const isMade = segment.key === undefined ? !repetition : repetition ? repetition.has(segment.key) : false;
      const value = repetition && evaluate(block, [repetition.argument]);
      answer = { ...answer, block, value, isMade, depth, state: isMade === undefined ? "open" : "known" };
      if (!isMade || depth === this.depth) return answer;
      use = isCall(segment) ? code.calledBy(block) : undefined;
    }
    return answer;
  }

  isSame(one: Reading, other: Reading): boolean {
    return one.isMade === other.isMade;
  }

  givesPlanned({ isMade }: Reading): boolean {
    return isMade === (this.resource.change.action === "create");
  }

  matchWithStored(reading: Reading): StoredMatch {
    return reading.state === "known" && !this.givesPlanned(reading) ? "same" : "other";
  }

  pins({ revision, address }: Reading): Pin[] {
    const { code } = revision.evaluation();
    const uses = [...address.module.keys(), address.module.length].map((depth) =>
      code.moduleAt(address.module.slice(0, depth)),
    );
    const downloaded = uses.find((use) => use?.isOwned === false);
    return downloaded ? pinsOfModule(downloaded) : [];
  }

  blindSpot(): undefined {
    return undefined;
  }
}
