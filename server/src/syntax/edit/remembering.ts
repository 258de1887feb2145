import { getOrCreate } from "../../base/collections";
import type { Edit } from "../../base/edit";
import { oncePer } from "../../base/query";
import type { SourceFile } from "../syntax";

type OnEdits<Result> = (file: SourceFile, edits: readonly Edit[]) => Result;

/** Each of a block's thousand instances may ask for the same edits. This works once for all of them. */
export function remembering<Result>(work: OnEdits<Result>): OnEdits<Result> {
  const resultsIn = oncePer<SourceFile, Map<string, Result>>(() => new Map());
  return (file, edits) => getOrCreate(resultsIn(file), JSON.stringify(edits), () => work(file, edits));
}
