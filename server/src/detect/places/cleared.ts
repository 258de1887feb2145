// The one way in which a value gets into a message or a report: with its place, which decides how much of it shows.
import type { Path } from "../../base/path";
import { oncePer } from "../../base/query";
import type { Text, ValueText } from "../../base/text";
import type { ChangedResource } from "../../diff/changed-resource";
import { isEmpty } from "../../value/compare";
import { show } from "../../value/show";
import { holds, objectValue, partsOf, type Value } from "../../value/value";
import { guardOf } from "./change-guard";
import { concealed, spotAt } from "./in-values";
import { maskedFormsIn } from "./masked-forms";
import { TOP } from "./place";

/** An `AttributeDiff` is one. */
export interface ValuePlace {
  readonly resource: ChangedResource;
  readonly path: Path;
}

export function shown(value: Value, place: ValuePlace): Text {
  return quoted(show(cleared(value, place)));
}

/** Some items of the list at the place, without their empty attributes. */
export function shownItems(items: readonly Value[], place: ValuePlace): Text {
  const { remote, planned } = place.resource.diffAt(place.path);
  const indexes = new Map([remote, planned].flatMap(partsOf).map(([index, item]) => [item, index]));
  const atItsPlace = (item: Value): Value =>
    cleared(item, { resource: place.resource, path: [...place.path, indexes.get(item) ?? 0] });
  return quoted(items.map((item) => show(withoutEmpties(atItsPlace(item)))).join(", "));
}

function quoted(written: string): Text {
  return [{ kind: "code", text: written as ValueText }];
}

function withoutEmpties(item: Value): Value {
  return item.kind === "object" ? objectValue([...item.entries].filter(([, part]) => !isEmpty(part))) : item;
}

/** The value with each part hidden whose place is protected. Copies of known secrets are left to the output mask. */
export function cleared(value: Value, { resource, path }: ValuePlace): Value {
  const { stored, remote, planned } = resource.change;
  const guard = guardOfResource(resource);
  return concealed(value, spotAt([planned, remote, stored], TOP, path, guard), guard);
}

/** Whether any of the value would be hidden, so that no edit may hold it. */
export function isProtected(value: Value, place: ValuePlace): boolean {
  return show(cleared(value, place)) !== show(value) || holds(value, hasMaskedForm);
}

function hasMaskedForm(part: Value): boolean {
  return part.kind === "string" && maskedFormsIn(part.value).length > 0;
}

const guardOfResource = oncePer(({ change, block, changes }: ChangedResource) =>
  guardOf(change, block, changes.schema),
);
