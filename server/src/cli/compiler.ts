// V8's defaults suit a program that runs for long.
import { setFlagsFromString } from "node:v8";
import type { Pace } from "../api/engine";

/** In files, folders and megabytes. */
const LARGE_INPUT = 8;

/** Call it before a command's code is loaded, since each regular expression notes its flag when it is made. */
export function tuneForShortRun(): void {
  // Else one is compiled to bytecode for its first use, and to machine code for its second.
  setFlagsFromString("--regexp-tier-up-ticks=0");
  // Only the hottest functions repay the time to optimise them. Later versions lack this flag, and complain of it.
  if (process.versions.v8.startsWith("11.3.")) setFlagsFromString("--interrupt-budget=400000");
}

/** Once the input proves large, this saves much of the optimiser's time, and keeps less garbage. */
export function tuningCompiler(): Pace {
  let pieces = 0;
  return () => {
    if (++pieces !== LARGE_INPUT) return undefined;
    setFlagsFromString("--no-turbo-inlining");
    // Else V8 sees that the first syntax trees last, and puts all later ones among the old objects, the dropped ones too.
    setFlagsFromString("--no-allocation-site-pretenuring");
    // Else the heap may grow to four times what is alive before V8 collects its old objects.
    setFlagsFromString("--heap-growing-percent=10");
    return undefined;
  };
}
