// Works out, when asked, the parts of a result that most callers never need.
import { oncePer } from "../base/query";
import type { Cleared } from "../base/safe-text";
import type { Explanation } from "../diff/diff";
import { originOfDiff } from "../diff/planned-origin";
import { refusalOfPlan } from "../fixes/safety";
import type { OutputMask } from "../report/output-mask";
import { clearPlace } from "../report/places";
import type { Details } from "../report/report";
import { clearEdits, NO_FIXES, reportFixes } from "./fixes";
import type { AnalysisInput } from "./input";
import type { RuleFinding, RuleRunner } from "./rule-runner";
import { suppressionEdits } from "./suppress";

/** Numbers the things behind a report's entries, so that the report itself holds none of them. */
export class Register<Item> {
  readonly #items: Item[] = [];

  /** A draft goes on counting where its basis stopped. */
  constructor(private readonly firstId = 0) {}

  get nextId(): number {
    return this.firstId + this.#items.length;
  }

  add(item: Item): number {
    return this.firstId + this.#items.push(item) - 1;
  }

  get(id: number): Item {
    const item = this.#items[id - this.firstId];
    if (item === undefined) throw new RangeError("The entry is from another report.");
    return item;
  }
}

/** What one run of the rules is published from. */
export interface Reporting {
  readonly input: AnalysisInput;
  readonly runner: RuleRunner;
  readonly outputMask: OutputMask;
  readonly findings: Register<RuleFinding>;
  readonly attributes: Register<Explanation>;
}

/** The type checker refuses any answer that isn't cleared. */
type ClearedAnswers<Questions> = {
  [Name in keyof Questions]: Questions[Name] extends (...parameters: infer Given) => infer Answer
    ? (...parameters: Given) => Cleared<Answer>
    : never;
};

export function detailsOf({ input, runner, outputMask, findings, attributes }: Reporting): ClearedAnswers<Details> {
  const { code, changes } = runner.context;
  const { surroundings } = input;
  const isFoundDocument = (file: string): boolean => input.isFoundDocument?.(file) ?? false;
  const judgedFixes = oncePer(
    ({ rule, fixes = [], confidence }: RuleFinding) =>
      runner.attempt(rule, () =>
        reportFixes(fixes, code, { surroundings, changes, confidence, isFoundDocument }, outputMask),
      ) ?? NO_FIXES,
  );
  return {
    fixesOf: ({ id }) => judgedFixes(findings.get(id)),
    suppressionOf: ({ rule, place }) => clearEdits(suppressionEdits(rule, place, code.files), code, outputMask) ?? [],
    placeOf({ id }) {
      const { resource, path } = attributes.get(id).diff;
      return clearPlace(resource.place(path));
    },
    originOf({ id }) {
      const origin = originOfDiff(attributes.get(id).diff);
      return origin && clearPlace(origin);
    },
    evidenceOf: ({ id }) => outputMask.text(attributes.get(id).evidence),
    valuesOf({ id }, layout) {
      const { diff } = attributes.get(id);
      return {
        stored: outputMask.value(diff.stored, diff, layout),
        remote: outputMask.value(diff.remote, diff, layout),
        planned: outputMask.value(diff.planned, diff, layout),
      };
    },
    excerpt: (file, first, last) => outputMask.excerpt(file, first, last),
    columnInExcerpt: (file, position) => outputMask.columnInExcerpt(file, position),
    planRefusal() {
      const refusal = changes && refusalOfPlan(changes, surroundings);
      return refusal && outputMask.text(refusal);
    },
    lockedVersion(provider) {
      const version = code.lockedVersion(provider);
      return version === undefined ? undefined : outputMask.string(version);
    },
  };
}
