// The patterns of `fileset`.
import { posix } from "node:path";
import type { Disk } from "../modules/files";
import type { Budget } from "./budget";

/** Looking at a path takes as long as evaluating so many expressions. */
const COST_OF_PATH = 50;
const MOST_ALTERNATIVES = 64;
/** Each further star in one name multiplies the time that a mismatch takes. */
const MOST_STARS = 3;
const ANY_FOLDERS = "**";
const PIECE = /\*+|\?|\[\^?(?:\w(?:-\w)?|\.)+\]|[^]/gu;

/** Undefined for a pattern in a form that isn't known here, and for one that may lead out of the workspace. */
export function filesMatching(folder: string, pattern: string, disk: Disk, budget: Budget): string[] | undefined {
  const found = new Set<string>();
  const visit = (path: string, steps: readonly Step[]): boolean => {
    const kind = budget.afford(COST_OF_PATH) ? disk.kindOf(path) : undefined;
    const [step, ...rest] = steps;
    if (kind === "file" && step === undefined) found.add(path);
    if (kind !== "folder" || step === undefined) return kind !== undefined;
    if (mayEnterLink(disk.linksIn?.(path) ?? [], steps)) return false;
    const inside = (name: string): string => posix.join(path, name);
    if (step instanceof RegExp)
      return disk.namesIn(path).every((name) => !step.test(name) || visit(inside(name), rest));
    if (step !== ANY_FOLDERS) return visit(inside(step), rest);
    return (
      visit(path, rest.length > 0 ? rest : [/^/]) && disk.namesIn(path).every((name) => visit(inside(name), steps))
    );
  };
  const isWhole = alternativesOf(pattern)?.every((alternative) => {
    const steps = posix.join(".", alternative).split("/").map(stepOf);
    return steps.every((step) => step !== undefined) && visit(folder, steps);
  });
  return isWhole ? [...found] : undefined;
}

/** A name, a pattern for names, or `ANY_FOLDERS`. */
type Step = string | RegExp;

/** Terraform follows a link to a folder, which may lead anywhere, or in a circle. */
function mayEnterLink(links: readonly string[], [step, next]: readonly Step[]): boolean {
  return links.some(
    (name) => step === ANY_FOLDERS || (step instanceof RegExp && next !== undefined && step.test(name)),
  );
}

/** Spells out each `{a,b}`. */
function alternativesOf(pattern: string): string[] | undefined {
  let alternatives = [""];
  for (const [index, part] of pattern.split(/\{([^{}]*)\}/).entries()) {
    const options = index % 2 === 0 ? [part] : part.split(",");
    if (alternatives.length * options.length > MOST_ALTERNATIVES) return undefined;
    alternatives = alternatives.flatMap((head) => options.map((option) => head + option));
  }
  return alternatives;
}

function stepOf(name: string): Step | undefined {
  if (name === ANY_FOLDERS || !/[*?[\]{}\\]/.test(name)) return name;
  const pieces = name.match(PIECE) ?? [];
  const stars = pieces.filter((piece) => piece.startsWith("*"));
  if (stars.length > MOST_STARS || pieces.some((piece) => "[]{}\\".includes(piece))) return undefined;
  try {
    return new RegExp(`^${pieces.map(sourceOf).join("")}$`, "su");
  } catch {
    // A range that runs backwards.
    return undefined;
  }
}

function sourceOf(piece: string): string {
  if (piece.startsWith("*")) return ".*";
  if (piece.startsWith("[")) return piece;
  return piece === "?" ? "." : piece.replace(/[$()+.^|]/, "\\$&");
}
