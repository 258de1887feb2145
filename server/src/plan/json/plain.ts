// Parsed JSON may have any shape. These read it without trusting it.
import type { Path, Step } from "../../base/path";

/** A number as it was written, where a double wouldn't hold it. */
export class ExactNumber {
  constructor(readonly digits: string) {}
}

export function isRecord(plain: unknown): plain is Record<string, unknown> {
  return typeof plain === "object" && plain !== null && !Array.isArray(plain) && !(plain instanceof ExactNumber);
}

export function field(plain: unknown, step: Step): unknown {
  if (typeof step === "number") return itemsOf(plain)[step];
  return isRecord(plain) && Object.hasOwn(plain, step) ? plain[step] : undefined;
}

export function stringField(plain: unknown, name: string): string | undefined {
  const value = field(plain, name);
  return typeof value === "string" ? value : undefined;
}

export function itemsOf(plain: unknown): readonly unknown[] {
  return Array.isArray(plain) ? plain : [];
}

export function membersOf(plain: unknown): [string, unknown][] {
  return isRecord(plain) ? Object.entries(plain) : [];
}

export function fieldsOf(plain: unknown): [Step, unknown][] {
  return Array.isArray(plain) ? [...itemsOf(plain).entries()] : membersOf(plain);
}

export function toStep(plain: unknown): Step {
  if (plain instanceof ExactNumber) return Number(plain.digits);
  return typeof plain === "number" || typeof plain === "string" ? plain : "";
}

export function toPath(plain: unknown): Path {
  return itemsOf(plain).map(toStep);
}
