import type { Outline } from "./outline";

/** How far the reading of a text has come. */
export interface Reading {
  readonly text: string;
  readonly outline: Outline;
  /** Where the search for the next mark starts. */
  at: number;
  lineStart: number;
}
