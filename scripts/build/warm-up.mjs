// V8 compiles a function when it is first called, so the cache is taken after a real run.
import { writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { cacheOf, load } from "./code-cache.mjs";

const file = resolve("dist/cli-run.js");
const { script, exports } = load(file);
for (const format of ["text", "json"]) await exports.run(["check", "examples/storefront", "--format", format]);
writeFileSync(cacheOf(file), script.createCachedData());
