import { goJsonString } from "../../base/escape";
import type { Evaluated } from "../evaluated";
import { sortedEntries } from "../order";

/** Of a known value, whatever its marks: the call marks its result. */
export function jsonOf({ data }: Evaluated): string {
  if (data.kind === "string") return goJsonString(data.value);
  if (data.kind === "number") return data.digits;
  if (data.kind === "bool") return String(data.value);
  if ("items" in data) return `[${data.items.map(jsonOf).join()}]`;
  if (!("entries" in data)) return "null";
  return `{${sortedEntries(data)
    .map(([key, member]) => `${goJsonString(key)}:${jsonOf(member)}`)
    .join()}}`;
}
