// One `moved` block can move a whole resource or module call. This finds the widest that moves nothing wrongly.
import { type InstanceKey, parseAddress } from "../../../base/address";
import { getOrCreate, isDefined } from "../../../base/collections";
import { type Memo, recall } from "../../../base/query";
import { indexOfPlan } from "../../../diff/plan-index";
import type { PlannedChanges } from "../../../diff/planned-changes";
import { instancesOf } from "../../../eval/instances";
import type { Move } from "../../../fixes/moved";
import { instanceOf, isRepeated, nameOf } from "../../../modules/instances";
import {
  blockAt,
  type Endpoint,
  endpointOf,
  formatEndpoint,
  isCall,
  moduleOf,
  withLastKey,
} from "../../../modules/moved";

export class WidestMoves {
  /** How many of the moves start inside each endpoint, and how many each wider move would make. */
  readonly #leaving = new Map<string, number>();
  readonly #covered = new Map<string, number>();
  readonly #allowed = new Map<string, Memo<boolean>>();
  readonly #declaredKeys = new Map<string, Memo<Set<InstanceKey | undefined> | undefined>>();
  /** For a block or a module call, without keys: every endpoint in it that holds an object. */
  readonly #occupied = new Map<string, ReadonlySet<string>>();

  constructor(
    private readonly changes: PlannedChanges,
    moves: readonly Move[],
  ) {
    const count = (counts: Map<string, number>, names: readonly string[]): void => {
      for (const name of new Set(names)) counts.set(name, (counts.get(name) ?? 0) + 1);
    };
    for (const move of moves) {
      count(this.#leaving, enclosing(move.from));
      count(this.#covered, widenings(move).map(formatMove));
    }
  }

  /** Undefined when Terraform would refuse even the move itself. */
  around(move: Move): Move | undefined {
    const wider = widenings(move).find((it) => recall(this.#allowed, formatMove(it), () => this.#allows(it)));
    if (wider) return wider;
    // The plan destroys it, so the instance is gone. But without keys, the move would be one of its whole block.
    const block =
      [move.from, move.to].every((end) => end.at(-1)?.key === undefined) && blockAt(this.changes.code, move.from);
    return block && isRepeated(block.declaration) ? undefined : move;
  }

  #allows(move: Move): boolean {
    const isWhole = this.#covered.get(formatMove(move)) === this.#leaving.get(formatEndpoint(move.from));
    return isWhole && !this.#isStillDeclared(move) && this.#isVacant(move.to);
  }

  /** With no key on either side, a move is one of the whole block, which must then be gone. */
  #isStillDeclared({ from, to }: Move): boolean {
    const source = from.at(-1);
    const target = to.at(-1);
    const block = blockAt(this.changes.code, from);
    if (!block || !source) return false;
    if (source.key === undefined) return target?.key === undefined || !isRepeated(block.declaration);
    const keys = recall(this.#declaredKeys, nameOf(block), () => {
      const now = blockAt(this.changes.code, from);
      const instances = now && instancesOf(now.declaration, now.module);
      return instances && new Set(instances.map(({ key }) => key));
    });
    return keys?.has(source.key) ?? true;
  }

  #isOccupied(endpoint: Endpoint): boolean {
    const container = endpoint.map(({ name }) => name).join(".");
    const occupied = getOrCreate(this.#occupied, container, () => {
      const addresses = indexOfPlan(this.changes.plan).existingIn(container).map(parseAddress).filter(isDefined);
      return new Set(addresses.filter(({ mode }) => mode === "managed").flatMap((it) => enclosing(endpointOf(it))));
    });
    return occupied.has(formatEndpoint(endpoint));
  }

  #isVacant(to: Endpoint): boolean {
    const { code, plan } = this.changes;
    if (this.#isOccupied(to)) return false;
    // Plan text doesn't list what stays, so a resource of the module that it doesn't create may be there already.
    const module = plan.unchanged || !to.every(isCall) ? undefined : moduleOf(code, to);
    const singles = module?.module.all("resource").filter((declaration) => !isRepeated(declaration)) ?? [];
    return singles.every((declaration) => module && this.changes.of(instanceOf(declaration, module)).length > 0);
  }
}

export function formatMove({ from, to }: Move): string {
  return `${formatEndpoint(from)} ${formatEndpoint(to)}`;
}

/** Every endpoint that holds this one, as text. */
function enclosing(endpoint: Endpoint): string[] {
  return endpoint.flatMap((_, index) => {
    const outer = endpoint.slice(0, index + 1);
    return [formatEndpoint(withLastKey(outer, undefined)), formatEndpoint(outer)];
  });
}

/** The moves that would bring this one about, widest first: what both addresses end in is cut off. */
function widenings({ from, to }: Move): Move[] {
  const source = from.at(-1);
  const target = to.at(-1);
  if (!source || !target) return [];
  if (source.key !== target.key) return isCall(source) ? [{ from, to }] : [];
  const outer = source.name === target.name ? widenings({ from: from.slice(0, -1), to: to.slice(0, -1) }) : [];
  const whole = { from: withLastKey(from, undefined), to: withLastKey(to, undefined) };
  return [...outer, whole, { from, to }];
}
