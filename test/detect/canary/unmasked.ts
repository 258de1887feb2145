// A build of driftlens whose masking does nothing, to show that the canaries would be seen. The product has no such switch.
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { build } from "esbuild";
import { scratch } from "../../lsp/editor";

const SOURCE = join(import.meta.dirname, "../../../server/src");

/** Functions that are made to hand back their first argument, by their files. */
const MASKERS = {
  "detect/replace.ts": "function replaceSpans",
  "detect/places/cleared.ts": "function cleared",
  "redact/placeholders.ts": "  #for",
};

export async function buildUnmasked() {
  const outfile = join(scratch(), "unmasked.cjs");
  const setup = (bundler) =>
    bundler.onLoad({ filter: /\.ts$/ }, async ({ path }) => {
      const name = Object.entries(MASKERS).find(([file]) => path === join(SOURCE, file))?.[1];
      if (!name) return undefined;
      const heading = new RegExp(String.raw`${name}\((\w+).*\{$`, "m");
      return { contents: (await readFile(path, "utf8")).replace(heading, "$& return $1;"), loader: "ts" };
    });
  await build({
    entryPoints: [join(SOURCE, "main.ts")],
    outfile,
    bundle: true,
    platform: "node",
    mainFields: ["module", "main"],
    plugins: [{ name: "unmask", setup }],
  });
  return outfile;
}
