// What is asked of each revision, and what it answers.
import type { Address } from "../base/address";
import type { Path } from "../base/path";
import type { Gap } from "../diff/evidence";
import type { Evaluated } from "../eval/evaluated";
import type { BlockInstance } from "../modules/instances";
import type { Value } from "../value/value";
import type { Footprint } from "./footprint";
import type { Revision } from "./revision";
import type { Pin } from "./pins";

export interface Reading {
  readonly revision: Revision;
  /** `missing`: the code has no such resource. `open`: it doesn't decide the answer. */
  readonly state: "known" | "open" | "missing";
  /** As that revision spells it. */
  readonly address: Address;
  readonly block?: BlockInstance;
  /** The value that the answer rests on, whose origins lead to the edit. */
  readonly value?: Evaluated;
  /** For a resource that comes or goes: whether the code makes it. */
  readonly isMade?: boolean;
  /** The step of the address that decides that. */
  readonly depth?: number;
  /** What only this answer rests on, besides the revision's own footprint. */
  readonly footprint: Footprint;
}

/** `unset`: the code left it to the provider, which may have chosen that value. `alike`: in another spelling. */
export type StoredMatch = "same" | "unset" | "alike" | "other";

export interface Question {
  readonly path: Path;
  /** For a resource that comes or goes: the same about the module call, or the block, that decided an answer. */
  narrowedTo?(reading: Reading): Question;
  /** `newer` is a later revision's answer, which says what the resource was called then. */
  read(revision: Revision, newer?: Reading): Reading;
  isSame(one: Reading, other: Reading): boolean;
  /** Whether it gives what the plan asks for. Where today's code doesn't, the plan is right. */
  givesPlanned(reading: Reading): boolean;
  matchWithStored(reading: Reading): StoredMatch;
  /** False for plan text, which doesn't show what the state held. */
  readonly canBeProved: boolean;
  pins(now: Reading): readonly Pin[];
  /** Whether the state holds another value of this resource that only newer code gives. */
  isOlderThanState?(older: Reading, now: Reading): boolean;
  secretIn?(reading: Reading): Value | undefined;
  /** Why it says nothing that no edit was found. */
  blindSpot(now: Reading): Gap | undefined;
}
