// One set of secrets for a root module, as its files are at one moment.
import { groupBy } from "../../base/collections";
import type { Span } from "../../base/position";
import { once } from "../../base/query";
import type { SourceFile } from "../../syntax/syntax";
import type { Copy, Masker } from "../../value/masker";
import type { Readings } from "../../value/readings";
import type { LiteralSecret } from "../written/literals";
import type { CodeSecrets } from "./code-secrets";

export class KnownSecrets {
  readonly #masker: Masker<true>;
  readonly #inCode: () => CodeSecrets;
  readonly #written: () => ReadonlyMap<string, readonly LiteralSecret[]>;

  constructor(masker: Masker<true>, inCode: () => CodeSecrets, written: readonly LiteralSecret[]) {
    this.#masker = masker;
    this.#inCode = once(inCode);
    this.#written = once(() => groupBy(written, ({ holder }) => holder.file.path));
  }

  /** The length of the longest secret, before any encoding. */
  get longest(): number {
    return this.#masker.longest;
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
    return this.#inCode().spansIn(file);
  }

  /** The same for a file that the code reads, such as YAML. */
  literalsInReadFile(path: string, text: string): Span[] {
    return this.#inCode().spansInReadFile(path, text);
  }

  /** Where a comment or a template holds one. A plain word there may have nothing around it that says so. */
  writtenIn(path: string, text: string): Span[] {
    const secrets = this.#written().get(path) ?? [];
    return secrets
      .filter(({ holder, valuePosition }) => !valuePosition && holder.file.text === text)
      .map(({ credential }) => credential);
  }
}
