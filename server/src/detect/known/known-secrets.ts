// One set of secrets for a root module, from its plans, state, logs, code and var files. It needs no rule and no finding.
import { forEachCancellably } from "../../base/cancellation";
import { groupBy } from "../../base/collections";
import { lastName } from "../../base/path";
import type { Span } from "../../base/position";
import { evaluate } from "../../eval/evaluate";
import { unitFilesOf } from "../../eval/terragrunt/files";
import type { Schema } from "../../facts/schema";
import type { Config } from "../../modules/config";
import type { BlockInstance } from "../../modules/instances";
import type { PlanDocument } from "../../plan/model";
import type { SourceFile } from "../../syntax/syntax";
import { type Copy, Masker } from "../../value/masker";
import type { Readings } from "../../value/readings";
import { asString, stringValue } from "../../value/value";
import { TOP } from "../places/place";
import { type LiteralSecret, literalSecretsAmong, secretValue } from "../written/literals";
import { literalSecretsIn } from "../written/root-literals";
import { CodeSecrets } from "./code-secrets";
import { generatedWordsOf, isNeverAName, filterSecrets } from "./filter";
import { lockedValuesOf } from "./locked-values";
import { markedPlaces } from "./marks";
import { PlanSecrets } from "./plan-secrets";
import type { Sighting } from "./sighting";

export interface SecretSources {
  readonly code: Config;
  /** With the bundled one. */
  readonly schema: Schema;
  readonly documents: readonly PlanDocument[];
  /** Besides those among the documents. */
  readonly states?: readonly PlanDocument[];
  /** Those that don't lie beside the root module, such as `envs/prod.tfvars`. */
  readonly variableFiles?: readonly SourceFile[];
}

export function knownSecretsOf(sources: SecretSources): KnownSecrets {
  const { code, schema, variableFiles = [], states = [] } = sources;
  const documents = [...sources.documents, ...states];
  const inCode = new CodeSecrets(code, schema);
  forEachCancellably(code.blocks(), (block) => inCode.searchBlock(block));
  forEachCancellably(markedPlaces(documents, code), ({ block, path }) =>
    inCode.follow(evaluate(block, path), { ...TOP, name: lastName(path), protection: "marked", isMember: true }),
  );
  inCode.searchDefaults();
  inCode.searchUnit();
  const inputs = new Set([...code.variableFiles(), ...unitFilesOf(code), ...variableFiles]);
  forEachCancellably(inputs, (file) => inCode.searchAssignments(file));
  for (const file of new Set([...code.sourceFiles(), ...inputs])) {
    if (code.files.isEncrypted?.(file.path)) inCode.searchEncrypted(file);
  }

  const written = literalSecretsIn(sources);
  const known = new KnownSecrets(inCode, written);
  const learn = (sighting: Sighting): void => known.learn(sighting);
  forEachCancellably(inCode.sightings, learn);
  forEachCancellably(written.map(sightingOf), learn);
  const inPlans = new PlanSecrets(code, schema, documents, inCode.generators, learn);
  for (const document of documents) inPlans.search(document, (name) => inCode.marksOfInput(name));
  forEachCancellably(
    lockedValuesOf(
      documents.flatMap(({ plans }) => plans),
      code,
    ),
    learn,
  );
  return known;
}

export class KnownSecrets {
  readonly #masker = new Masker<true>(filterSecrets, isNeverAName);
  readonly #inCode: CodeSecrets;
  readonly #written: ReadonlyMap<string, readonly LiteralSecret[]>;

  constructor(inCode: CodeSecrets, written: readonly LiteralSecret[]) {
    this.#written = groupBy(written, ({ holder }) => holder.file.path);
    this.#inCode = inCode;
  }

  /** The length of the longest secret, before any encoding. */
  get longest(): number {
    return this.#masker.longest;
  }

  learn({ value, name, isMember, isBuilt }: Sighting): void {
    this.#masker.add(value, name, true, isMember);
    const words = isBuilt ? generatedWordsOf(asString(value) ?? "") : [];
    for (const word of words) this.#masker.add(stringValue(word), "", true);
  }

  /** Where a text repeats one, in any encoding. The spans may overlap. */
  copiesIn(text: string): Copy<true>[] {
    return this.#masker.copiesIn(text);
  }

  /** The same, for a text that is searched for other secrets too. */
  copiesAmong(readings: Readings): Copy<true>[] {
    return this.#masker.copiesAmong(readings);
  }

  /** The literals of a file that stand in a protected place, or flow into one. */
  literalsIn(file: SourceFile): Span[] {
    return this.#inCode.spansIn(file);
  }

  /** The same for a file that the code reads, such as YAML. */
  literalsInReadFile(path: string, text: string): Span[] {
    return this.#inCode.spansInReadFile(path, text);
  }

  /** Where a comment or a template holds one. A plain word there may have nothing around it that says so. */
  writtenIn(path: string, text: string): Span[] {
    const secrets = this.#written.get(path) ?? [];
    return secrets
      .filter(({ holder, valuePosition }) => !valuePosition && holder.file.text === text)
      .map(({ credential }) => credential);
  }

  /** Whether the set has all that these blocks, of edited code, hold as secrets or pull into a protected place. */
  covers(blocks: readonly BlockInstance[], code: Config, schema: Schema): boolean {
    const edited = new CodeSecrets(code, schema);
    for (const block of blocks) edited.searchBlock(block);
    const sightings = [...edited.sightings, ...literalSecretsAmong(blocks, schema).map(sightingOf)];
    const { inputs } = this.#inCode;
    return (
      [...edited.inputs].every(([name, parts]) => [...parts].every((part) => inputs.get(name)?.has(part))) &&
      sightings.every(({ value, name, isMember }) => this.#masker.has(value, name, isMember))
    );
  }
}

function sightingOf(secret: LiteralSecret): Sighting {
  return { value: secretValue(secret), name: "", isMember: false };
}
