// Data flow: everything that a value is made of, read from its origins.
import { getOrCreate } from "../base/collections";
import type { Path, Step } from "../base/path";
import type { Config } from "../modules/config";
import type { BlockInstance } from "../modules/instances";
import { isMarkedSensitive } from "../modules/sensitive";
import type { Call } from "../syntax/syntax";
import { ANY_MEMBER, type Evaluated } from "./evaluated";
import { membersOf, select } from "./members";
import { type Derived, type Hop, type Stage, stagesOf } from "./origin";
import type { Site } from "./scope";

/** How a source reaches the value that was asked about. */
export interface Flow {
  /** Where in that value it lands, as deep as the code shows. */
  readonly position: Path;
  readonly trail: readonly Hop[];
  /** The locals, variables and outputs on the trail that stand for this value, and not for an object around it. */
  readonly names: readonly string[];
  /** The value at `position` is worked out from the source, by a template or a function. It isn't the source itself. */
  readonly isDerived: boolean;
  /** False when it passes a branch that may not be taken, or a part that may not be selected. */
  readonly isSure: boolean;
  /** It only decides which value is taken, as a condition or a key does. */
  readonly isSelector: boolean;
  /** False past a hash, a length or a comparison. A mark travels on there, but the value doesn't show. */
  readonly isLegible: boolean;
  /** The code marks it sensitive on the way, and nothing takes that mark off again. */
  readonly isMarked: boolean;
  /** The `nonsensitive()` call that is nearest to the value. */
  readonly unmarking?: Site;
}

export type Source = Flow &
  (
    | { readonly kind: "literal"; readonly site: Site }
    // `field` is the key under which the value stands in the call's result, as a column does after `csvdecode`.
    | { readonly kind: "call"; readonly site: Site<Call>; readonly field?: string }
    // A resource or a data source, or a module call that can't be seen into. `path` is the attribute that is read.
    | { readonly kind: "block"; readonly block: BlockInstance; readonly path: Path }
    // A key, or a variable that no file sets: the trail's last hop names it. `path` is the part that is read.
    | { readonly kind: "input"; readonly path: Path }
    // The evaluator or this search gave up, so there may be any number more. `isCycle`: for no other reason.
    | { readonly kind: "untraced"; readonly isCycle: boolean }
  );

export interface Search {
  /** Also what the code passed over, and what decided that. With other inputs, any of it may count. */
  readonly everyBranch?: boolean;
  readonly mostSteps?: number;
}

const ONE_WAY =
  /^(?:length|keys|can|contains|issensitive|(?:starts|ends)with|strcontains|md5|bcrypt|uuidv5|(?:base64)?sha\d+|file\w*)$/;
const MOST_STEPS = 200_000;
const DEEPEST = 500;
const USUAL_POSITION = 6;
const USUAL_TRAIL = 64;

const START: Flow = {
  position: [],
  trail: [],
  names: [],
  isDerived: false,
  isSure: true,
  isSelector: false,
  isLegible: true,
  isMarked: false,
};

export function sourcesOf(value: Evaluated, search: Search = {}): Source[] {
  const walk = new SourceWalk(search);
  walk.visit(value, START, 0);
  const { sources, gaveUpAt } = walk;
  return gaveUpAt ? [...sources, { ...START, kind: "untraced", isCycle: gaveUpAt === "cycle" }] : sources;
}

class SourceWalk {
  readonly sources: Source[] = [];
  gaveUpAt: "cycle" | "limit" | undefined;
  readonly #visited = new Map<object, Set<string>>();
  readonly #tally = { nodes: 0 };
  #stepsLeft: number;

  constructor(private readonly search: Search) {
    this.#stepsLeft = search.mostSteps ?? MOST_STEPS;
  }

  visit(value: Evaluated, outer: Flow, depth: number): void {
    const { origin } = value;
    this.#tally.nodes = 0;
    const stages = depth < DEEPEST ? stagesOf(value, this.#tally) : undefined;
    this.#stepsLeft -= costOf(stages?.length ?? 0, outer) + Math.max(0, this.#tally.nodes - USUAL_TRAIL) / 4;
    if (!stages || (origin.kind === "untraced" && !origin.isCycle)) this.gaveUpAt = "limit";
    else if (origin.kind === "untraced") this.gaveUpAt ??= "cycle";
    if (!stages) return;
    const flow = stages.reduce((earlier, stage) => this.#pass(stage, earlier, depth + 1), outer);
    if (!this.#isRepeat(value, flow)) this.#visitOrigin(value, flow, depth + 1);
  }

  #pass({ node, below }: Stage, flow: Flow, depth: number): Flow {
    if (node.kind === "hop") {
      const { hop } = node;
      const names = hop.name !== undefined && below.length === 0 ? [...flow.names, hop.name] : flow.names;
      return { ...(isMarkedHop(hop) ? marked(flow) : flow), trail: [...flow.trail, hop], names };
    }
    if (node.kind === "marking")
      return node.isMarked ? marked(flow) : flow.isMarked || flow.unmarking ? flow : { ...flow, unmarking: node.site };
    if (!this.search.everyBranch || this.#isSpent()) return flow;
    const { by = [], skipped, others } = node.choice;
    this.#visitAll(by, selector(flow), depth);
    const alternatives = [...(skipped?.() ?? []), ...(others?.() ?? [])];
    const parts = alternatives.map((whole) => below.reduce((part, step) => select(part, step ?? ANY_MEMBER), whole));
    this.#visitAll(parts, unsure(flow), depth);
    return flow;
  }

  /** Locals that use each other twice over would be walked an exponential number of times, for the same sources. */
  #isRepeat({ origin, data }: Evaluated, flow: Flow): boolean {
    if (origin.kind === "result" || (origin.kind === "literal" && !("size" in data))) return false;
    const { position, isDerived, isSure, isSelector, isLegible, isMarked, unmarking } = flow;
    const visits = getOrCreate(
      this.#visited,
      "size" in data && data.kind !== "unknown" ? data : origin,
      () => new Set(),
    );
    const visit = [isDerived, isSure, isSelector, isLegible, isMarked, unmarking?.expression.start, ...position].join(
      "\0",
    );
    return visits.size === visits.add(visit).size;
  }

  #visitOrigin(value: Evaluated, flow: Flow, depth: number): void {
    const { origin, data } = value;
    switch (origin.kind) {
      case "input": {
        const { block, path } = origin;
        this.sources.push(block ? { ...flow, kind: "block", block, path } : { ...flow, kind: "input", path });
        return;
      }
      case "absent":
        if (this.search.everyBranch) this.sources.push({ ...flow, kind: "input", path: [origin.step] });
        return;
      case "undecided":
        this.#visitAll(origin.by, selector(flow), depth);
        this.#visitAll(origin.options, unsure(flow), depth);
        return;
      case "derived":
        this.#visitOperands(value, origin, flow, depth);
        break;
      case "blocks":
        this.#visitAll(origin.open?.items ?? [], unsure(derived(flow)), depth);
        break;
      case "literal":
        if (!("size" in data)) this.sources.push({ ...flow, kind: "literal", site: origin });
    }
    for (const [step, member] of membersOf(value)) {
      if (this.#isSpent()) return;
      this.visit(member, inside(flow, step), depth);
    }
  }

  #visitOperands(value: Evaluated, origin: Derived, flow: Flow, depth: number): void {
    const { site, from, by = [], isPartial, isOverlay } = origin;
    const expression = site?.expression;
    this.#visitAll(by, selector(flow), depth);
    if (!hasNewParts(value)) {
      if (this.search.everyBranch && expression?.kind === "for") this.#visitAll(from, selector(flow), depth);
      return;
    }
    if (isOverlay && !origin.path) {
      this.#visitAll(from, flow, depth);
      return;
    }
    if (site && expression?.kind === "call") {
      const field = origin.path?.findLast((step) => typeof step === "string");
      this.sources.push({ ...(origin.path ? unsure(flow) : flow), kind: "call", site: { ...site, expression }, field });
    }
    const hides = expression?.kind === "operation" || (expression?.kind === "call" && ONE_WAY.test(expression.name));
    const inner = { ...derived(flow), isSure: flow.isSure && !isPartial, isLegible: flow.isLegible && !hides };
    this.#visitAll(from, inner, depth);
  }

  #visitAll(values: readonly Evaluated[], flow: Flow, depth: number): void {
    for (const value of values) {
      if (this.#isSpent()) return;
      this.visit(value, flow, depth);
    }
  }

  /** Whoever asks has more to visit. */
  #isSpent(): boolean {
    if (this.#stepsLeft <= 0) this.gaveUpAt = "limit";
    return this.#stepsLeft <= 0;
  }
}

/** Each stage copies the flow, which is dear where its trail or its position is longer than real code makes it. */
function costOf(stages: number, { trail, position }: Flow): number {
  const excess = Math.max(0, position.length - USUAL_POSITION) + Math.max(0, trail.length + stages - USUAL_TRAIL) / 32;
  return (1 + stages / 4) * (1 + excess);
}

const LARGEST_LOOKED_AT_AGAIN = 32;
const withNewParts = new WeakMap<object, boolean>();

/** False for a collection of members that were only moved, and so have origins of their own. */
function hasNewParts({ data }: Evaluated): boolean {
  if (!("element" in data)) return true;
  const look = (): boolean =>
    ("items" in data ? data.items : [...data.entries.values()]).some(
      (member) => member.origin.kind === "result" && hasNewParts(member),
    );
  return data.size > LARGEST_LOOKED_AT_AGAIN ? getOrCreate(withNewParts, data, look) : look();
}

const unsure = (flow: Flow): Flow => ({ ...flow, isSure: false });
const derived = (flow: Flow): Flow => ({ ...flow, isDerived: true });
const selector = (flow: Flow): Flow => ({
  ...flow,
  isDerived: true,
  isSure: false,
  isSelector: true,
  isLegible: false,
});
const inside = (flow: Flow, step: Step): Flow => ({
  ...flow,
  position: flow.isDerived ? flow.position : [...flow.position, step],
  names: typeof step === "string" ? [] : flow.names,
});

/** The walk goes against the flow, so a mark that it meets after a `nonsensitive()` is one that the call takes off. */
function marked(flow: Flow): Flow {
  return flow.unmarking ? flow : { ...flow, isMarked: true };
}

/** Whether a variable of the root module may have a say in it. */
export function readsRootVariable(value: Evaluated, { root }: Config): boolean {
  const isRoots = ({ kind, declaration }: Hop): boolean =>
    kind === "variable" && declaration !== undefined && root.module.find(declaration.name) === declaration;
  return sourcesOf(value, { everyBranch: true }).some(({ kind, trail }) => kind === "untraced" || trail.some(isRoots));
}

export function isMarkedHop({ declaration }: Hop): boolean {
  return declaration !== undefined && isMarkedSensitive(declaration);
}
