import type { SafeText } from "../../base/safe-text";
import { clearByForm, type OutputMask } from "../../report/output-mask";
import type { Result } from "../results";
import { analysisOf } from "./results";

/** The gates of several root modules, for text that they share. Each knows secrets of its own. */
export class OutputMasks {
  readonly #results: readonly Result[];

  constructor(results: readonly Result[]) {
    this.#results = results;
  }

  string(text: string): SafeText {
    const [first, ...others] = this.#results.map(gateOf);
    return first
      ? others.reduce((masked, outputMask) => outputMask.string(masked), first.string(text))
      : clearByForm(text);
  }

  /** Only a root that reads the file knows what its places are. */
  source(file: string, text: string): SafeText {
    const readers = this.#results.filter(({ paths }) => paths.has(file));
    return this.string(readers.reduce((masked, result) => gateOf(result).source(file, masked), text));
  }

  edit(newText: string): SafeText | undefined {
    const cleared = this.#results.map((result) => gateOf(result).edit(newText));
    return cleared.includes(undefined) ? undefined : cleared[0];
  }
}

function gateOf(result: Result): OutputMask {
  return analysisOf(result).reporting.outputMask;
}
