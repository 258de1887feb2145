import { writeFileSync } from "node:fs";
import { setFlagsFromString } from "node:v8";
import { cacheOf, compile } from "./code-cache.mjs";

/** Keeps the bytecode of every function in a bundle. Left to itself, V8 compiles each only when it is first called. */
export function precompile(file) {
  setFlagsFromString("--no-lazy");
  const script = compile(file);
  // V8 refuses a cache that was taken under other flags than its own.
  setFlagsFromString("--lazy");
  writeFileSync(cacheOf(file), script.createCachedData());
}
