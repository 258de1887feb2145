// Times are in milliseconds, and memory is in MiB.
import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";

export const inProject = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));
export const DRIFTLENS = inProject("dist/driftlens.js");
export const PROBE = ["--require", inProject("bench/probe.cjs")];

export function percentile(values, share) {
  return values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1];
}

export const median = (values) => percentile(values, 0.5);

/** Runs a program to its end. `stdout` is "pipe" to keep its output, or a file descriptor. */
export function timed(program, args, { cwd, env, stdout = "ignore", exitCodes = [0] } = {}) {
  const start = performance.now();
  const result = spawnSync(program, args, { cwd, env, stdio: ["ignore", stdout, "pipe", "pipe"], maxBuffer: Infinity });
  const time = performance.now() - start;
  if (result.error) throw result.error;
  if (!exitCodes.includes(result.status)) {
    throw new Error(`${program} ${args.join(" ")} ended with ${result.status ?? result.signal}.\n${result.stderr}`);
  }
  return { time, output: result.stdout, usage: result.output[3] };
}

/** Runs Node, and learns its CPU time and peak memory too. */
export function probed(args, options) {
  const { usage, ...run } = timed(process.execPath, [...PROBE, ...args], options);
  return { ...run, ...JSON.parse(usage) };
}

/** Takes the runs in turn, so that a busy spell slows all alike, and gives the medians of each one's figures. */
export async function inTurn(rounds, ...runs) {
  const samples = runs.map(() => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, run] of runs.entries()) samples[index].push(await run());
  }
  return samples.map((all) => {
    const figures = Object.keys(all[0]).filter((key) => typeof all[0][key] === "number");
    return Object.fromEntries(figures.map((key) => [key, median(all.map((sample) => sample[key]))]));
  });
}
