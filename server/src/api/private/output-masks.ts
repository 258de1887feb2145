import type { Span } from "../../base/position";
import type { SafeText } from "../../base/safe-text";
import { replaceSpans } from "../../detect/replace";
import { clearByForm, type OutputMask } from "../../report/output-mask";
import { SENSITIVE } from "../../value/secret";
import type { Result } from "../results";
import { hiddenSpansOf } from "./hidden-spans";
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

  /** The same, with more spans hidden than the text itself calls for. */
  sourceHiding(file: string, text: string, spans: readonly Span[]): SafeText {
    const hidden = [...hiddenSpansOf(text, this.source(file, text)), ...spans];
    return this.string(replaceSpans(text, hidden, () => SENSITIVE));
  }

  edit(newText: string): SafeText | undefined {
    const cleared = this.#results.map((result) => gateOf(result).edit(newText));
    return cleared.includes(undefined) ? undefined : cleared[0];
  }
}

function gateOf(result: Result): OutputMask {
  return analysisOf(result).reporting.outputMask;
}
