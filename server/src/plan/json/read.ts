// A file of JSON: one plan or several, perhaps with a wrapper's lines around them.
import type { Notice, PlanDocument, StateObject } from "../model";
import { mistaken } from "../refusals";
import { DocumentReader } from "./document";
import type { JsonKind } from "./kind";
import type { Scan } from "./scan";
import { Scanner } from "./scanner";
import { SecretList } from "./secrets";
import { nextObject } from "./start";

/** Terragrunt's prefix: `12:00:00.000 STDOUT [unit] terraform: `. */
const UNIT = /\[([^\]]+)\] (?:terraform|tofu): $/;

export function* readPlanJson(file: string): Scan<PlanDocument> {
  const scanner = new Scanner();
  const secrets = new SecretList();
  const found: { document: DocumentReader; unit?: string }[] = [];
  const notices: Notice[] = [];
  let stateObjects: readonly StateObject[] = [];
  let other: JsonKind | undefined;
  for (let prefix; (prefix = yield* nextObject(scanner)) !== undefined;) {
    const document = new DocumentReader(scanner, secrets);
    const kind = yield* document.read();
    if (kind === "plan-json") found.push({ document, unit: UNIT.exec(prefix)?.[1] });
    else other ??= kind;
    for (const notice of document.notices) notices.push(notice);
    stateObjects = stateObjects.concat(document.stateObjects);
  }
  const plans = found.map(({ document, unit }) => document.toPlan(file, unit));
  if (plans.length > 0) return { file, form: "json", plans, notices, secrets: secrets.all, stateObjects };
  const refusal = mistaken(file, other === "state" || other === "schema" ? other : "other-json");
  return other === "state" ? { ...refusal, form: "state", secrets: secrets.all, stateObjects } : refusal;
}
