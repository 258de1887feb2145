// Part of dist/driftlens.js. Compiling the CLI takes longer than a small check, so the build keeps V8's bytecode.
import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname } from "node:path";
import { Script } from "node:vm";

/** Bytecode suits only the Node that made it. Any other finds no cache, and compiles the source as usual. */
export const cacheOf = (file) => `${file}.${process.version}-${process.platform}-${process.arch}.cache`;

export function compile(file) {
  // The build leaves only ASCII in it, and decoding that as UTF-8 would take a tenth of Node's start-up time.
  const source = `(function (exports, require, module, __filename, __dirname) {${readFileSync(file, "latin1")}\n})`;
  const cachedData = existsSync(cacheOf(file)) ? readFileSync(cacheOf(file)) : undefined;
  return new Script(source, { filename: file, cachedData });
}

/** Does what `require` does for one bundle. */
export function load(file) {
  const module = { exports: {} };
  compile(file).runInThisContext()(module.exports, createRequire(file), module, file, dirname(file));
  return module.exports;
}
