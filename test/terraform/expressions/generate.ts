import { FORMS, GENERIC, LEAVES } from "./grammar";

const HOLE = /<([a-z]+)>/g;
const SORTS = Object.keys(FORMS);
/** How often an operand is of the wrong sort, and how often it has a form that any sort may have. */
const ILL_TYPED = 0.03;
const OF_ANY_SORT = 0.2;

/** No function has this name, so the evaluator takes its result for unknown. */
export const HIDE = "hidden_from_evaluator";

export interface Generated {
  text: string;
  /** At every depth. Each is an expression by itself. */
  operands: string[];
}

/** Each form `rounds` times, with operands of growing depth. A share of the operands is wrapped in `HIDE`. */
export function generate(seed: number, rounds: number, hiddenShare = 0): Generated[] {
  let operands: string[] = [];
  let state = seed;
  const random = () => (state = (state * 48271) % 2147483647) / 2147483647;
  const pick = (options: string[]) => options[Math.floor(random() * options.length)];

  const fill = (form: string, sort: string, depth: number) =>
    form.replaceAll("\\n", "\n").replace(HOLE, (_, name) => operand(name === "same" ? sort : name, depth));

  function operand(wanted: string, depth: number): string {
    if (wanted === "verb" || wanted === "type") return pick(LEAVES[wanted]);
    const sort = random() < ILL_TYPED ? "any" : wanted;
    const text = depth > 0 && FORMS[sort] && random() < 0.7 ? compound(sort, depth) : leaf(sort);
    operands.push(text);
    return random() < hiddenShare ? `${HIDE}(${text})` : /^[-\d]/.test(text) ? `(${text})` : text;
  }

  const compound = (sort: string, depth: number) =>
    fill(pick(random() < OF_ANY_SORT ? GENERIC : FORMS[sort]), sort, depth - 1);
  const leaf = (sort: string) =>
    LEAVES[sort] ? pick(LEAVES[sort]) : leaf(pick(FORMS[sort].filter((form) => /^<\w+>$/.test(form))).slice(1, -1));

  const forms = SORTS.flatMap((sort) => [...FORMS[sort], ...GENERIC].map((form) => ({ form, sort })));
  const all = new Map<string, string[]>();
  for (const { form, sort } of forms) {
    for (let round = 0; round < rounds; round++) {
      operands = [];
      all.set(fill(form, sort, round % 3), operands);
    }
  }
  return [...all].map(([text, operands]) => ({ text, operands }));
}
