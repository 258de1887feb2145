import { setFlagsFromString } from "node:v8";
import type { Pace } from "../workspace/inputs";

/** In folders and megabytes. Loading `node:v8` would cost a smaller run more than it saves. */
const LARGE_INPUT = 8;

/**
 * A check ends before the code that V8 inlines has repaid the time to compile it. This turns inlining off once the
 * input proves large, which saves about a quarter of the CPU time.
 */
export function tuningCompiler(): Pace {
  let pieces = 0;
  return () => {
    if (++pieces === LARGE_INPUT) setFlagsFromString("--no-turbo-inlining");
    return undefined;
  };
}
