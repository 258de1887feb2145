// Preloaded into each thread of a rehearsal. At its end, it writes the bytecode of the bundles that it has loaded.
const { writeFileSync } = process.getBuiltinModule("node:fs");
const v8 = process.getBuiltinModule("node:v8");
const vm = process.getBuiltinModule("node:vm");

// V8 refuses a cache that was taken under other flags than those that it starts with.
v8.setFlagsFromString = () => undefined;

vm.Script = class extends vm.Script {
  constructor(source, options) {
    super(source, options);
    process.on("exit", () => writeFileSync(options.cacheFile, this.createCachedData()));
  }
};
