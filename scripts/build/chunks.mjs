// Node parses a whole file before it runs any of it, so code that a run may not need lies in files of its own.
import { createRequire } from "node:module";
import { resolve } from "node:path";

/** Each is loaded when one of its exports is first used. The source imports them like any other package. */
const LAZY_PACKAGES = ["diff", "ipaddr.js", "jsonc-parser", "yaml"];

const require = createRequire(import.meta.url);

function lazyExports(name) {
  return `
    let loaded;
    for (const key of ${JSON.stringify(Object.keys(require(name)))}) {
      Object.defineProperty(exports, key, { enumerable: true, get: () => (loaded ??= require("./${name}.js"))[key] });
    }`;
}

/**
 * An esbuild plugin that splits off the lazy packages, and each front end that `main` loads with `import()`.
 * A front end gets its own copy of the engine: only one of them runs, and calls within a file are faster.
 */
export function chunks(main, bundle) {
  const plugin = {
    name: "chunks",
    setup(build) {
      build.onResolve({ filter: /^\.\// }, ({ path, kind, importer, resolveDir }) => {
        if (kind !== "dynamic-import" || importer !== resolve(main)) return undefined;
        const name = path.slice("./".length).replaceAll("/", "-");
        bundle(name, resolve(resolveDir, path), [plugin]);
        return { path: `./${name}.js`, external: true };
      });
      build.onResolve({ filter: new RegExp(`^(${LAZY_PACKAGES.join("|")})$`) }, ({ path }) => {
        bundle(path, path);
        return { path, namespace: "lazy", sideEffects: false };
      });
      build.onLoad({ filter: /./, namespace: "lazy" }, ({ path }) => ({ contents: lazyExports(path) }));
      build.onResolve({ filter: /./, namespace: "lazy" }, ({ path }) => ({ path, external: true }));
    },
  };
  return plugin;
}
