// Measures each row beside its reference. docs/performance.md has the method.
import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { availableParallelism, cpus, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { format, HEADINGS } from "./figures.mjs";
import { blame } from "./rows/blame.mjs";
import { cascade, huge, instances, large, renames, reorder, roots, start, text } from "./rows/check.mjs";
import { peers } from "./rows/peers.mjs";
import { redact } from "./rows/redact.mjs";
import { keystroke, loading, memory, monorepo } from "./rows/server.mjs";
import { Workloads } from "./workloads.mjs";

const ROWS = {
  large,
  huge,
  renames,
  reorder,
  cascade,
  instances,
  roots,
  text,
  start,
  blame,
  peers,
  redact,
  keystroke,
  monorepo,
  loading,
  memory,
};
const USAGE = `Usage: npm run bench -- [ROW…] [--rounds 5] [--eks FOLDER] [--workloads FOLDER]
Rows: ${Object.keys(ROWS).join(" ")}`;

function readArguments() {
  const options = { rounds: { type: "string", default: "5" }, eks: { type: "string" }, workloads: { type: "string" } };
  try {
    const { values, positionals } = parseArgs({ options, allowPositionals: true });
    const unknown = positionals.find((name) => !Object.hasOwn(ROWS, name));
    if (unknown !== undefined) throw new Error(`There is no row named ${unknown}.`);
    if (!/^[1-9]\d*$/.test(values.rounds)) throw new Error("--rounds takes a whole number above 0.");
    return {
      ...values,
      rounds: Number(values.rounds),
      names: positionals.length > 0 ? positionals : Object.keys(ROWS),
    };
  } catch (error) {
    console.error(`${error.message}\n${USAGE}`);
    process.exit(2);
  }
}

// Each can triple Node's own start-up, which would flatter every ratio.
delete process.env.NODE_EXTRA_CA_CERTS;
delete process.env.NODE_OPTIONS;

const { names, rounds, eks, workloads: kept } = readArguments();
const folder = kept === undefined ? mkdtempSync(join(tmpdir(), "driftlens-bench-")) : resolve(kept);
mkdirSync(folder, { recursive: true });

console.log(`Node ${process.version} on ${availableParallelism()} cores of ${cpus()[0]?.model}\n\n${format(HEADINGS)}`);
for (const name of names) {
  console.log(`${name}: ${ROWS[name].title}`);
  try {
    const lines = await ROWS[name].measure({ workloads: new Workloads(folder), rounds, eks });
    console.log(lines.map(format).join("\n"));
  } catch (error) {
    // A missed target may be the machine's fault, so only a wrong result fails the run.
    console.log(`  FAILED: ${error.message}`);
    process.exitCode = 1;
  }
}
if (kept === undefined) rmSync(folder, { recursive: true });
