// The resource types that hold data, and the arguments that decide what a destroy does to it.
import { once } from "../base/query";
import type { Words } from "../base/text";
import { isBundled } from "./bundled/schema";
import { aws } from "./stateful/aws";
import { azurerm } from "./stateful/azurerm";
import { USUAL_PROTECTIONS } from "./stateful/evidence";
import { DELETION_POLICY, google } from "./stateful/google";
import { kubernetes, postgresql, vault } from "./stateful/others";
import type { Condition, Protection, Row } from "./stateful/row";

export interface StatefulType {
  /** Completes "… will be lost". */
  readonly holds: Words;
  readonly protections: readonly Protection[];
  /** Empty when every object of the type holds data. */
  readonly conditions: readonly Condition[];
  /** The arguments that can be updated only by a replacement, and are the content itself. */
  readonly contents: readonly string[];
}

export const statefulTypes = once((): ReadonlyMap<string, StatefulType> => {
  const providers = Object.entries({ aws, azurerm, google, kubernetes, postgresql, vault });
  return new Map(
    providers.flatMap(([provider, rows]) =>
      rows().flatMap((row) => {
        const stateful = typeOf(row);
        return row[1].split(/\s+/).map((type) => [`${provider}_${type}`, stateful] as const);
      }),
    ),
  );
});

function typeOf([holds, , ...facts]: Row): StatefulType {
  const [protections, conditions, contents]: [Protection[], Condition[], string[]] = [[], [], []];
  for (const fact of facts) {
    if (fact.effect === "content") contents.push(fact.attribute);
    else if (isCondition(fact)) conditions.push(fact);
    else protections.push(fact);
  }
  return { holds, protections, conditions, contents };
}

function isCondition(fact: Protection | Condition): fact is Condition {
  return fact.effect === "only-if" || fact.effect === "unless";
}

/** A type whose objects hold data whatever their arguments are. */
export function statefulType(type: string): StatefulType | undefined {
  const stateful = statefulTypes().get(type);
  return stateful?.conditions.length === 0 ? stateful : undefined;
}

/** The tables were drawn up from the bundled schemas, so a type that is only in those holds nothing. */
export function isClassified(type: string): boolean {
  return statefulTypes().has(type) || isBundled(type);
}

/** For a type with no row, those that go by the same name wherever they occur. */
export function protectionsOf(type: string): readonly Protection[] {
  if (!statefulTypes().has(type)) return USUAL_PROTECTIONS;
  const own = statefulTypes().get(type)?.protections ?? [];
  const common = type.startsWith("google_") ? DELETION_POLICY : [];
  const isStated = ({ attribute, effect }: Protection): boolean =>
    own.some((other) => other.attribute === attribute && other.effect === effect);
  return [...own, ...common.filter((protection) => !isStated(protection))];
}
