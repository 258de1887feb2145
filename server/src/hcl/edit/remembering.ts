import { getOrCreate } from "../../base/collections";
import type { Edit } from "../../base/edit";
import type { SourceFile } from "../syntax";

type OnEdits<Result> = (file: SourceFile, edits: readonly Edit[]) => Result;

/** Each of a block's thousand instances may ask for the same edits. This works once for all of them. */
export function remembering<Result>(work: OnEdits<Result>): OnEdits<Result> {
  const results = new WeakMap<SourceFile, Map<string, Result>>();
  return (file, edits) => {
    const known = getOrCreate(results, file, () => new Map<string, Result>());
    return getOrCreate(known, JSON.stringify(edits), () => work(file, edits));
  };
}
