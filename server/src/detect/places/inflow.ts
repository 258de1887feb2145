// Protection travels with a value: from a sensitive variable, a marked attribute or a credential's name to its uses.
import { lastName, type Path, type Step } from "../../base/path";
import { type Memo, once, oncePer, recall } from "../../base/query";
import { arrivesMarked, at, evaluate } from "../../eval/evaluate";
import type { Evaluated } from "../../eval/evaluated";
import { computedKeysOf } from "../../eval/keys";
import { itemsOf } from "../../eval/members";
import { pathsReadBy } from "../../eval/read-files";
import { isMarkedHop, type Search, type Source, sourcesOf } from "../../eval/sources";
import type { Schema } from "../../facts/schema";
import { namesIn } from "../../modules/bodies";
import { type BlockInstance, keylessOf } from "../../modules/instances";
import { mentions } from "../../modules/module";
import { literalOf } from "../../syntax/literals";
import { credentialOfFile } from "../file-names";
import { isTaint } from "../flows/taint";
import { filterSecrets } from "../known/filter";
import { isDescriptive, isNameOfCredential } from "../masked-names";
import { marksOfBlock } from "./block-marks";
import { nameInDataFile } from "./in-data-files";
import type { Protection } from "./place";

const SEARCH: Search = { mostSteps: 20_000 };
/** A reference of any kind, or a call that marks, reads or decodes. */
const MAY_REFER =
  /sensitive|(?:file|filebase64|decode)\s*\(|\b(?:var|local|each|module|data|[a-z\d]+_[\w-]+)\s*[.[]|\\u/;

/** `untraced`: the search gave up, so the value is hidden, and its copies elsewhere are not. */
export type Flow = Protection | "untraced";

/** What flows into the arguments of one block, whichever its instance. */
export class Inflow {
  readonly #flows = new Map<string, Memo<Flow | undefined>>();
  readonly #written = once(() => new Set(namesIn({ sections: this.block.sections })));

  constructor(
    private readonly block: BlockInstance,
    private readonly schema: Schema,
  ) {}

  /** For a string or a number. `isInSet` says that the indexes of a plan need not be those of the code. */
  into(path: Path, isInSet: boolean): Flow | undefined {
    if (!this.#into(path.slice(0, 1))) return undefined;
    const index = path.findIndex((step) => typeof step === "number");
    if (!isInSet || index === -1) return this.#into(path);
    const set = path.slice(0, index);
    return this.#into(evaluate(this.block, set).origin.kind === "blocks" ? path : set);
  }

  /** Whether a collection arrives with a mark on all of it, which hides its keys too. */
  marksWhole(path: Path): boolean {
    if (path.length === 0 || this.#into(path.slice(0, 1)) !== "marked") return false;
    // A text that is built around a secret is left to `into`, so that the secret in it is learned too.
    const { origin, data } = evaluate(this.block, path);
    const mayBeBuilt = origin.kind === "derived" && !origin.isOverlay && !("element" in data);
    return !mayBeBuilt && arrivesMarked(this.block, path);
  }

  /** The name of the credentials that `for_each` takes for its keys. */
  readonly nameOfKeys = once((): string | undefined => {
    const collection = evaluate(this.block, ["for_each"]);
    const isUnknownSet = collection.data.kind === "unknown" && mentions(this.block, /toset\(/);
    const keys = isUnknownSet ? [collection] : computedKeysOf(collection);
    const secret = keys.flatMap((key) => sourcesOf(key, SEARCH)).find((source) => protectionOf(source, this.schema));
    return secret && (nameInData(secret) ?? namesOf(secret).findLast(Boolean) ?? "");
  });

  #into(path: Path): Flow | undefined {
    // Most attributes of a plan are the provider's.
    if (path.length > 0 && !this.#written().has(String(path[0]))) return undefined;
    return recall(this.#flows, path.join("\0"), () => {
      const taints = this.#valuesAt(path).flatMap((value) => sourcesOf(value, SEARCH));
      const flows = taints.map((taint) => protectionOf(taint, this.schema));
      const isUntraced = taints.some(({ kind }) => kind === "untraced");
      return flows.includes("marked") ? "marked" : (flows.find(Boolean) ?? (isUntraced ? "untraced" : undefined));
    });
  }

  /** Of nested blocks it takes each, whatever the index. */
  #valuesAt(path: Path): Evaluated[] {
    const into = (whole: Evaluated, step: Step): Evaluated[] =>
      (whole.origin.kind === "blocks" && typeof step === "number"
        ? (itemsOf(whole) ?? whole.origin.open?.items)
        : undefined
      )?.slice() ?? [at(whole, [step])];
    const top = evaluate(this.block, path.slice(0, 1));
    return path.slice(1).reduce((values, step) => values.flatMap((whole) => into(whole, step)), [top]);
  }
}

const inflowsBy = oncePer((schema: Schema) => oncePer((block: BlockInstance) => new Inflow(block, schema)));

/** Undefined for a block into which nothing flows. */
export function inflowOf({ declaration, module }: BlockInstance, schema: Schema): Inflow | undefined {
  return mentions(declaration, MAY_REFER) ? inflowsBy(schema)(keylessOf(declaration, module)) : undefined;
}

function protectionOf(taint: Source, schema: Schema): Protection | undefined {
  const { isLegible, isMarked, unmarking, trail } = taint;
  const attribute = taint.kind === "block" ? taint : undefined;
  if (!isLegible) return undefined;
  const byData = nameInData(taint) === undefined ? undefined : "named";
  if (!isTaint(taint)) return byData;
  if (isEncryptedSecret(taint)) return "named";
  const isFromMark = attribute !== undefined && marksOfBlock(attribute.block, schema)(attribute.path);
  if (isMarked || (isFromMark && !unmarking)) return "marked";
  // Code takes the mark off a parameter that holds an image's id, say. It does so to print a password, too.
  const labels = isFromMark ? attribute.block.declaration.block.labels.map(({ text }) => text) : [];
  return trail.some(isMarkedHop) || [...labels, ...namesOf(taint)].some(isNameOfCredential) ? "named" : byData;
}

/** A credential's name that stands in no code: that of a file, even a missing one, or of a field in what is decoded. */
function nameInData(source: Source): string | undefined {
  if (source.kind === "literal") return nameInDataFile(source.site);
  if (source.kind !== "call") return undefined;
  if (source.field !== undefined) return isNameOfCredential(source.field) ? source.field : undefined;
  return pathsReadBy(source.site).map(credentialOfFile).find(Boolean);
}

function isEncryptedSecret(taint: Source): boolean {
  if (taint.kind !== "literal") return false;
  const { expression, scope } = taint.site;
  if (!scope.module.config.files.isEncrypted?.(scope.file.path)) return false;
  const name = namesOf(taint).findLast(Boolean) ?? "";
  return filterSecrets({ text: literalOf(expression) ?? "", name, isMember: true }).length > 0;
}

/** The names of the value itself. A collection that is called `credentials` has members that are none. */
function namesOf(taint: Source): string[] {
  const { trail } = taint;
  const path = "path" in taint ? taint.path : [];
  const part = lastName(path) || (trail.findLast(({ key }) => key !== undefined)?.key ?? "");
  if (isDescriptive(part)) return [];
  const ofValue = trail.slice(trail.findLastIndex(({ key }) => key !== undefined) + 1);
  // A field of a decoded `secret_string` is part of that string.
  return [
    part,
    lastName(taint.kind === "block" ? path.slice(0, 1) : []),
    ...taint.names,
    ...ofValue.flatMap(({ name }) => name ?? []),
  ];
}
