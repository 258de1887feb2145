// What a plan marks as sensitive.
import { blockAddress, parseAddress, withoutKeys } from "../../base/address";
import { gatherFrom } from "../../base/gather";
import { dottedNames, type Path, type Step } from "../../base/path";
import { onceOn, oncePer } from "../../base/query";
import type { Config } from "../../modules/config";
import { instanceOf } from "../../modules/instances";
import type { Plan, PlanDocument } from "../../plan/model";
import type { Value } from "../../value/value";
import type { Sink } from "../written/literals";

interface Mark {
  readonly address: string;
  readonly path: Path;
}

/** The places in the code that a plan or a state masks, each once however many instances its block has. */
export function markedPlaces(documents: readonly PlanDocument[], code: Config): readonly Sink[] {
  return documents.flatMap((document) => placesIn(code)(document)());
}

const placesIn = onceOn((code: Config) =>
  oncePer((document: PlanDocument) =>
    gatherFrom(marksOf(document), ({ address, path }): Sink[] => {
      const parsed = parseAddress(address);
      const found = parsed && code.find(parsed);
      return found ? [{ block: instanceOf(found.declaration, found.module), path }] : [];
    }),
  ),
);

const marksOf = oncePer((document: PlanDocument): Mark[] => {
  const identity = ({ address, path }: Mark): string => `${withoutKeys(address)} ${dottedNames(path)}`;
  // Text shows that a value is masked, but not the value, so it lists no secrets.
  const all = document.form === "text" ? document.plans.flatMap(maskedInText) : document.secrets;
  return [...new Map(all.map((mark) => [identity(mark), mark])).values()];
});

function maskedInText({ changes }: Plan): Mark[] {
  return changes.flatMap(({ address, planned }) =>
    secretPathsOf(planned).map((path) => ({ address: blockAddress(address), path })),
  );
}

export function secretPathsOf(value: Value): Path[] {
  const paths: Path[] = [];
  const path: Step[] = [];
  const visit = (part: Value, step?: Step): void => {
    if (step !== undefined) path.push(step);
    if (part.kind === "secret") paths.push([...path]);
    else if (part.kind === "list") part.items.forEach(visit);
    else if (part.kind === "object") part.entries.forEach(visit);
    path.pop();
  };
  visit(value);
  return paths;
}
