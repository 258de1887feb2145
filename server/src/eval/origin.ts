// Where a value was made, and the way that it took from there.
import type { NameText } from "../base/names";
import type { Path, Step } from "../base/path";
import type { Span } from "../base/position";
import type { NestedBlocks } from "../modules/bodies";
import type { BlockInstance } from "../modules/instances";
import type { Declaration, Section } from "../modules/module";
import type { Expression, SourceFile } from "../syntax/syntax";
import type { Evaluated } from "./evaluated";
import type { Site } from "./scope";

export type Origin =
  /** A literal, or a list or an object that is written out. */
  | ({ readonly kind: "literal" } & Site)
  | { readonly kind: "body"; readonly sections: readonly Section[] }
  /** A file of arguments, such as a Terragrunt unit's. */
  | { readonly kind: "file"; readonly file: SourceFile }
  /** The nested blocks of one type, `dynamic` ones included. */
  | (NestedBlocks & { readonly kind: "blocks"; readonly open?: OpenBlocks })
  /** Nothing is written there, though it could be. */
  | { readonly kind: "absent"; readonly from: Evaluated; readonly step: Step }
  | Input
  | Derived
  /** One of the options, as the unknown values in `by` will decide. */
  | {
      readonly kind: "undecided";
      readonly options: readonly Evaluated[];
      readonly by: readonly Evaluated[];
      /** Its one option is a value that a variable refuses. */
      readonly isMisfit?: boolean;
    }
  /** The evaluator gave up: at a limit, or in a cycle, which Terraform refuses too. */
  | { readonly kind: "untraced"; readonly isCycle?: boolean }
  /** Of a new value, until it gets the origin of what holds it. */
  | { readonly kind: "result" };

/** Where the collections in `by` are unknown: the value of each block as it is written. */
interface OpenBlocks {
  readonly items: readonly Evaluated[];
  readonly by: readonly Evaluated[];
}

/** It comes from outside the code: a resource, a module that can't be read, a flag, or an instance's key. */
export interface Input {
  readonly kind: "input";
  /** Equal for two inputs that are the same thing. */
  readonly name: string;
  readonly block?: BlockInstance;
  readonly path: Path;
}

/** A function, an operator, a template or a loop worked it out. */
export interface Derived {
  readonly kind: "derived";
  readonly site?: Site;
  /** The operands, in the order in which they are written. */
  readonly from: readonly Evaluated[];
  /** The unknown values that decide which members it has. */
  readonly by?: readonly Evaluated[];
  /** It may hold nothing of an operand. */
  readonly isPartial?: boolean;
  /** The operands are maps, and each of their members keeps its key in the result. */
  readonly isOverlay?: boolean;
  /** It is this part of what the site gave. */
  readonly path?: readonly (Step | undefined)[];
}

/** A name that a value passes on its way from where it is written. */
export interface Hop {
  readonly kind: "argument" | "block" | "member" | "local" | "variable" | "assignment" | "output";
  /** For a local, a variable or an output: how the code refers to it. */
  readonly name?: NameText;
  /** For a member of an object. */
  readonly key?: string;
  /** For a variable or an output. */
  readonly declaration?: Declaration;
  /** For an argument, an assignment or a member of an object: what is written for it. */
  readonly expression?: Expression;
  readonly file: SourceFile;
  readonly span: Span;
}

/** The code took this value where it could have taken another. */
export interface Choice {
  /** What decided it: a condition, or a key. */
  readonly by?: readonly Evaluated[];
  /** Those that would have come first, but are null, empty or absent. */
  readonly skipped?: () => readonly Evaluated[];
  /** Those that weren't needed. */
  readonly others?: () => readonly Evaluated[];
}

/** From the use back to the origin. Values share their routes, so a step costs one node. */
export type Route =
  | undefined
  | { readonly kind: "hop"; readonly hop: Hop; readonly next: Route }
  | { readonly kind: "choice"; readonly choice: Choice; readonly taken: Evaluated; readonly next: Route }
  /** `sensitive()` or `nonsensitive()`. */
  | { readonly kind: "marking"; readonly site: Site; readonly isMarked: boolean; readonly next: Route }
  /** The way to a collection, and then on from one of its members. */
  | { readonly kind: "part"; readonly whole: Route; readonly step: Step | undefined; readonly next: Route };

export function via(hop: Hop, { data, marks, origin, route }: Evaluated): Evaluated {
  return { data, marks, origin, route: { kind: "hop", hop, next: route } };
}

export function chosen(taken: Evaluated, choice: Choice): Evaluated {
  const { data, marks, origin, route } = taken;
  const ofDeciders = (choice.by ?? []).reduce((all, decider) => all | decider.marks, 0);
  return { data, marks: marks | ofDeciders, origin, route: { kind: "choice", choice, taken, next: route } };
}

/** One node of a route. `below` leads from the value that passed it to the one that was asked about. */
export interface Stage {
  readonly node: Exclude<Route, undefined | { kind: "part" }>;
  readonly below: readonly (Step | undefined)[];
}

/** Longer than the way through any real modules. Routes that share their parts can double in length at each step. */
const LONGEST_ROUTE = 2000;

/** In order, from the use back to the origin. Undefined for one that is too long. `tally` counts the work either way. */
export function stagesOf({ route }: Evaluated, tally?: { nodes: number }): Stage[] | undefined {
  const stages: Stage[] = [];
  const due: [Route, Stage["below"]][] = [[route, []]];
  for (let count = 0, at = due.pop(); at; at = due.pop()) {
    const [node, below] = at;
    if (!node) continue;
    if (++count > LONGEST_ROUTE) return undefined;
    if (tally) tally.nodes += 1 + below.length / 8;
    due.push([node.next, below]);
    if (node.kind === "part") due.push([node.whole, [node.step, ...below]]);
    else stages.push({ node, below });
  }
  return stages;
}

export function trailOf(value: Evaluated): Hop[] {
  return (stagesOf(value) ?? []).flatMap(({ node }) => (node.kind === "hop" ? node.hop : []));
}

/** The call that gave all of a value, if it is one of this function. */
export function callBehind({ origin }: Evaluated, name: string): Derived | undefined {
  const expression = origin.kind === "derived" && !origin.path ? origin.site?.expression : undefined;
  return origin.kind === "derived" && expression?.kind === "call" && expression.name === name ? origin : undefined;
}
