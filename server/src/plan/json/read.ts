// A file of JSON: one plan or several, perhaps with a wrapper's lines around them.
import { mistaken, refused } from "../refusals";
import type { Plan, PlanDocument } from "../model";
import { DocumentReader } from "./document";
import { Refusal } from "./fragment";
import { type JsonKind, OBJECT_START, PREFIXED_START, START_LENGTH } from "./kind";
import { type Scan, Scanner } from "./scanner";
import { SecretList } from "./secrets";

/** Terragrunt's prefix: `12:00:00.000 STDOUT [unit] terraform: `. */
const UNIT = /\[([^\]]+)\] (?:terraform|tofu): $/;

export async function readPlanJson(
  file: string,
  pieces: Iterable<string> | AsyncIterable<string>,
): Promise<PlanDocument> {
  const scan = readDocuments(file);
  try {
    let step = scan.next();
    for await (const piece of pieces) step = scan.next(piece);
    while (!step.done) step = scan.next(undefined);
    return step.value;
  } catch (error) {
    if (error instanceof Refusal) return refused(file, error.message, error.position);
    throw error;
  }
}

function* readDocuments(file: string): Scan<PlanDocument> {
  const [scanner, secrets] = [new Scanner(), new SecretList()];
  const plans: Plan[] = [];
  let other: JsonKind | undefined;
  for (let prefix; (prefix = yield* nextStart(scanner)) !== undefined;) {
    const document = new DocumentReader(scanner, secrets);
    const kind = yield* document.read();
    if (kind === "plan-json") plans.push(document.toPlan(file, UNIT.exec(prefix)?.[1]));
    else other ??= kind;
  }
  if (plans.length > 0) return { file, form: "json", plans, notices: [], secrets: secrets.all };
  const refusal = mistaken(file, other === "state" || other === "schema" ? other : "other-json");
  return other === "state" ? { ...refusal, form: "state", secrets: secrets.all } : refusal;
}

/** Moves to the next object, and gives what stood before it on its line. Undefined when there is none. */
function* nextStart(scanner: Scanner): Scan<string | undefined> {
  while ((yield* scanner.peek()) !== "") {
    const ahead = yield* scanner.ahead(START_LENGTH);
    if (OBJECT_START.test(ahead)) return "";
    const start = PREFIXED_START.exec(ahead);
    if (start?.index === 0) {
      scanner.advance(start[0].length);
      return start[0];
    }
    yield* scanner.skipLine();
  }
  return undefined;
}
