// Part of dist/driftlens.js. Compiling a front end takes longer than a small check, so the build keeps V8's bytecode.
import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname } from "node:path";
import { Script } from "node:vm";

function compile(file) {
  // The build leaves only ASCII in it, and decoding that as UTF-8 would take a tenth of Node's start-up time.
  const source = `(function (exports, require, module, __filename, __dirname) {${readFileSync(file, "latin1")}\n})`;
  // Bytecode suits only the Node that made it. Any other finds no cache, and compiles the source as usual.
  const cacheFile = `${file}.${process.version}-${process.platform}-${process.arch}.cache`;
  const cachedData = existsSync(cacheFile) ? readFileSync(cacheFile) : undefined;
  // Only keep-bytecode.cjs reads `cacheFile`.
  return new Script(source, { filename: file, cachedData, cacheFile });
}

/** Does what `require` does for one bundle. */
export function load(file) {
  const module = { exports: {} };
  compile(file).runInThisContext()(module.exports, createRequire(file), module, file, dirname(file));
  return module.exports;
}
