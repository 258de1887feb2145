// What the fuzzers share. Run one with `npm run fuzz -- NAME [SECONDS] [SEED] [FOLDER…]`; the folders add samples.
import { mkdtempSync, readFileSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { runInNewContext } from "node:vm";

export interface Target {
  /** Which files, under test/cases and the given folders, are samples. */
  readonly samples: RegExp;
  /** Pieces of the syntax, to put into samples and to repeat. */
  readonly tokens: readonly string[];
  /** Where to repeat them: the path and the text before the repeats. */
  readonly openings: readonly (readonly [path: string, text: string])[];
  readonly read: (path: string, text: string) => unknown;
  /** Throws if what is read from the text breaks an invariant. */
  readonly check: (path: string, text: string) => void;
}

type Random = (below: number) => number;

const HANG_MS = 60_000;
const LARGEST_SAMPLE = 100_000;

export function fuzz(target: Target): void {
  const [seconds = "60", seed = "1", ...folders] = process.argv.slice(2);
  const random = seeded(Number(seed));
  const samples = ["test/cases", ...folders].flatMap((folder) => samplesIn(folder, target.samples));
  const counts = { mutations: 0, repeats: 0, failures: 0 };
  for (const end = Date.now() + Number(seconds) * 1000; Date.now() < end && counts.failures < 10;) {
    const repeats = counts.mutations > counts.repeats * 50;
    const [path, start] = repeats ? pick(target.openings, random) : pick(samples, random);
    const text = repeats ? repeated(start, target.tokens, random) : mutated(start, target.tokens, random);
    counts[repeats ? "repeats" : "mutations"]++;
    try {
      const run = () => (repeats ? checkGrowth(target, path, text) : target.check(path, text));
      runInNewContext("run()", { run }, { timeout: HANG_MS });
    } catch (error) {
      counts.failures++;
      const kept = join(mkdtempSync(join(tmpdir(), "fuzz-")), basename(path));
      writeFileSync(kept, text);
      console.error(`${kept}: ${String(error)}`);
    }
  }
  console.log({ samples: samples.length, ...counts });
  process.exitCode = counts.failures > 0 ? 1 : 0;
}

function seeded(seed: number): Random {
  let state = seed;
  return (below) => (state = (state * 48271) % 2147483647) % below;
}

function pick<Item>(items: readonly Item[], random: Random): Item {
  return items[random(items.length)];
}

function samplesIn(folder: string, pattern: RegExp): [string, string][] {
  return readdirSync(folder, { recursive: true, encoding: "utf8" })
    .map((name) => join(folder, name))
    .filter((path) => pattern.test(path) && statSync(path).isFile() && statSync(path).size <= LARGEST_SAMPLE)
    .map((path) => [path, readFileSync(path, "utf8")]);
}

function mutated(sample: string, tokens: readonly string[], random: Random): string {
  let text = sample;
  for (let count = 1 + random(6); count > 0; count--) {
    const [at, from] = [random(text.length + 1), random(text.length + 1)];
    const added = pick(["", pick(tokens, random), text.slice(from, from + random(200))], random);
    const removed = random(20) === 0 ? text.length : pick([0, 1, random(40)], random);
    text = text.slice(0, at) + added + text.slice(at + removed);
  }
  return text;
}

function repeated(opening: string, tokens: readonly string[], random: Random): string {
  const unit = Array.from({ length: 1 + random(4) }, () => pick(tokens, random)).join("");
  return opening + unit.repeat(100_000 / unit.length);
}

/** Ten times the text takes a hundred times as long if the reader is quadratic. A slow try may be noise: all must be. */
function checkGrowth(target: Target, path: string, text: string): void {
  const cost = (input: string): number => {
    const before = process.cpuUsage();
    target.read(path, input);
    const { user, system } = process.cpuUsage(before);
    return user + system;
  };
  const isSlow = (): boolean => cost(text) > 40 * Math.max(cost(text.slice(0, text.length / 10)), 2000);
  if (isSlow() && isSlow() && isSlow()) throw new Error("The time grows faster than the text.");
  target.check(path, text);
}
