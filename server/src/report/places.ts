import type { Place } from "../base/position";
import type { Problem } from "../base/problem";
import type { SafeText } from "../base/safe-text";
import { clearPath } from "./output-mask";
import type { ReportedPlace, ReportedProblem } from "./report";

export function clearPlace({ file, range }: Place): ReportedPlace {
  return { file: clearPath(file), range };
}

export function clearProblem(problem: Problem, clear: (message: string) => SafeText): ReportedProblem {
  return { ...problem, file: clearPath(problem.file), message: clear(problem.message) };
}
