// What a plan's text prints in clear, whichever form the plan was read from.
import { compact } from "../base/collections";
import { extended, type Path } from "../base/path";
import { oncePer } from "../base/query";
import type { Change, OutputChange } from "../plan/model";
import { isSame, stepsOfEither } from "../value/compare";
import { partOf, type Value } from "../value/value";
import { strengthOf } from "./classify";
import type { Credential } from "./credential";
import { isSecretName } from "./names";
import { credentialsByStrengthIn } from "./scan";

export interface ShownString {
  readonly path: Path;
  readonly text: string;
  /** The argument or key that it stands under. */
  readonly name: string;
  /** By their form, or by the name that the string stands under. */
  readonly credentials: readonly Credential[];
  /** Those that are to be masked for their form, faint ones too. */
  readonly forms: readonly Credential[];
}

/** Plan text shows these even where they don't change. */
const ALWAYS_SHOWN = new Set<unknown>(["id", "name", "tags"]);
const SHORTEST_SECRET = 6;

/** A plan outlives many edits of the code. */
export const shownStringsOf = oncePer((change: Change | OutputChange): readonly ShownString[] => {
  const shown: ShownString[] = [];
  collect(change.remote, change.planned, [], "name" in change ? change.name : "", shown);
  return shown;
});

function collect(remote: Value, planned: Value, path: Path, name: string, shown: ShownString[]): void {
  // A mark on either side hides both.
  if (remote.kind === "secret" || planned.kind === "secret") return;
  collectString(planned, path, name, shown);
  if (remote.kind === "string" && !isSame(remote, planned)) collectString(remote, path, name, shown);
  for (const step of stepsOfEither(remote, planned)) {
    const before = partOf(remote, step);
    const after = partOf(planned, step);
    if (path.length === 0 && !ALWAYS_SHOWN.has(step) && isSame(before, after)) continue;
    const inner =
      step === "value" ? (pairName(planned) ?? pairName(remote) ?? step) : typeof step === "string" ? step : name;
    collect(before, after, extended(path, step), inner, shown);
  }
}

function collectString(value: Value, path: Path, name: string, shown: ShownString[]): void {
  if (value.kind !== "string" || value.value.length < SHORTEST_SECRET) return;
  const { all, evident } = credentialsByStrengthIn(value.value);
  const credentials = compact(credentialsOf(name, value.value, evident));
  shown.push({ path, text: value.value, name, credentials, forms: compact(all) });
}

function pairName(pair: Value): string | undefined {
  return ["name", "key"]
    .map((field) => (pair.kind === "object" ? pair.entries.get(field) : undefined))
    .flatMap((name) => (name?.kind === "string" ? name.value : []))
    .find(isSecretName);
}

function credentialsOf(name: string, text: string, embedded: Credential[]): Credential[] {
  const strength = embedded.length === 0 ? strengthOf(name, text, false) : undefined;
  return !strength || strength === "faint"
    ? embedded
    : [{ start: 0, end: text.length, what: "a secret", strength, name }];
}
