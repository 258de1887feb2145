// Which files a value names. A relative path counts from the root module, which is where Terraform runs.
import { posix } from "node:path";
import type { Config } from "../modules/config";
import type { Evaluated } from "./evaluated";

/** Stands in a path for what the code doesn't decide. No file's name holds it. */
const ANYTHING = "\0";
const DEEPEST = 5;
const MOST_SPELLINGS = 2000;

/** Undefined unless the code decides it. A path can be sure where its text isn't, as with `path.cwd`. */
export function surePathOf(name: Evaluated, config: Config): string | undefined {
  const [spelling = ANYTHING] = spellingsOf(name, DEEPEST, false);
  return spelling.includes(ANYTHING) ? undefined : resolved(spelling, config)[0];
}

/** Where a part of a file's name is open, as with `each.key`: all files of the folder that fit. */
export function possiblePathsOf(name: Evaluated, config: Config): string[] {
  const patterns = new Set(spellingsOf(name, DEEPEST, true).flatMap((spelling) => resolved(spelling, config)));
  return [...new Set([...patterns].flatMap((pattern) => pathsLike(pattern, config)))];
}

function resolved(spelling: string, { folder }: Config): string[] {
  return spelling.startsWith("~") ? [] : [posix.resolve(folder, spelling.replaceAll("\\", "/"))];
}

function spellingsOf({ data, origin }: Evaluated, depth: number, triesOptions: boolean): string[] {
  if (data.kind === "string" || data.kind === "number") return ["value" in data ? data.value : data.digits];
  if (origin.kind === "input" && origin.name.endsWith("path.cwd")) return ["."];
  if (depth === 0) return [ANYTHING];
  const spell = (part: Evaluated): string[] => spellingsOf(part, depth - 1, triesOptions);
  if (origin.kind === "undecided" && triesOptions) {
    const options = origin.options.length > MOST_SPELLINGS ? [] : [...new Set(origin.options.flatMap(spell))];
    return options.length > 0 ? options : [ANYTHING];
  }
  if (origin.kind !== "derived" || origin.path) return [ANYTHING];
  const expression = origin.site?.expression;
  const name = expression?.kind === "call" ? expression.name : expression?.kind;
  const [first, ...others] = origin.from;
  if (name === "template") return joined(origin.from.map(spell));
  if (name === "format" && first?.data.kind === "string") return joined(formatted(first.data.value, others.map(spell)));
  return first && (name === "abspath" || name === "pathexpand") ? spell(first) : [ANYTHING];
}

function formatted(format: string, values: readonly string[][]): string[][] {
  const stretches = format.split(/%[sv]/);
  if (stretches.some((stretch) => stretch.includes("%"))) return [[ANYTHING]];
  return stretches.flatMap((stretch, index) =>
    index === 0 ? [[stretch]] : [values[index - 1] ?? [ANYTHING], [stretch]],
  );
}

/** Each way to take one spelling of each part. */
function joined(parts: readonly (readonly string[])[]): string[] {
  return parts.reduce<string[]>(
    (heads, part) => {
      const tails = heads.length * part.length > MOST_SPELLINGS ? [ANYTHING] : part;
      return heads.flatMap((head) => tails.map((tail) => head + tail));
    },
    [""],
  );
}

function pathsLike(pattern: string, { files }: Config): string[] {
  if (!pattern.includes(ANYTHING)) return [pattern];
  const folder = posix.dirname(pattern);
  const [head = "", ...rest] = posix.basename(pattern).split(ANYTHING);
  const tail = rest.at(-1) ?? "";
  if (folder.includes(ANYTHING) || head + tail === "") return [];
  return files
    .list(folder)
    .filter((name) => name.startsWith(head) && name.endsWith(tail))
    .map((name) => posix.join(folder, name));
}
