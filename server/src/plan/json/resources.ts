// Reads `resource_changes` and `resource_drift`, in either order. Most entries are unchanged, and are never parsed.
import { blockAddress } from "../../base/address";
import type { Change } from "../model";
import {
  acceptedDrift,
  addressOf,
  collectSecrets,
  type Entry,
  isBookkeeping,
  isUnchanged,
  parseEntry,
  toChange,
} from "./change";
import { detach, type Fragment, parseString } from "./fragment";
import { stringField } from "./plain";
import type { Scan } from "./scan";
import type { Scanner } from "./scanner";
import { mayHaveMarks, type SecretList } from "./secrets";

const STRING = String.raw`"[^"\\]*(?:\\.[^"\\]*)*"`;

/**
 * The start of an entry as Terraform writes it, up to its one action. Only flat members may come before `change`, so
 * nothing in a resource's values can pass for it. An entry that starts in any other way is parsed.
 */
const HEAD = new RegExp(
  String.raw`^\{\s*"address":\s*(${STRING}),(?:\s*"(?:module_address|mode|type|name|index|provider_name)":\s*(?:${STRING}|\d+),)*` +
    String.raw`\s*"change":\s*\{\s*"actions":\s*\[\s*"([a-z-]+)"\s*\]`,
);
const HEAD_LENGTH = 4096;

/** The address and the action of an entry that holds no secret, no move and no import. */
function skim({ text, range }: Fragment): { address: string; action: string } | undefined {
  const [, address, action] = HEAD.exec(text.slice(0, HEAD_LENGTH)) ?? [];
  if (address === undefined || action === undefined) return undefined;
  if (mayHaveMarks(text, '_sensitive"') || /"(?:importing|previous_address|deposed)"/.test(text)) return undefined;
  return { address: parseString({ text: address, range }), action };
}

/** A deposed object has the address of its successor. */
function keyOf({ address, plain }: Entry): string {
  const deposed = stringField(plain, "deposed");
  return deposed === undefined ? address : `${address} ${deposed}`;
}

export class ResourceReader {
  readonly unchanged: string[] = [];
  readonly #scanner: Scanner;
  readonly #secrets: SecretList;
  readonly #drift = new Map<string, Fragment>();
  readonly #entries: Entry[] = [];

  constructor(scanner: Scanner, secrets: SecretList) {
    this.#scanner = scanner;
    this.#secrets = secrets;
  }

  readDrift(): Scan {
    return this.#scanner.items(() => this.#driftEntry());
  }

  readChanges(): Scan {
    return this.#scanner.items(() => this.#changeEntry());
  }

  changedBlocks(): Set<string> {
    return new Set(this.#entries.map((entry) => blockAddress(addressOf(entry))));
  }

  changes(): Change[] {
    return this.#entries.map((entry) => {
      const drift = this.#drift.get(keyOf(entry));
      return toChange(entry, drift && parseEntry(drift), this.#secrets);
    });
  }

  acceptedDrift(): Change[] {
    return [...this.#drift.values()].map((fragment) => acceptedDrift(parseEntry(fragment), this.#secrets));
  }

  *#driftEntry(): Scan {
    const fragment = detach(yield* this.#scanner.capture());
    const head = skim(fragment);
    if (head) {
      if (head.action !== "no-op") this.#drift.set(head.address, fragment);
      return;
    }
    const entry = parseEntry(fragment);
    collectSecrets(this.#secrets, entry.address, entry.change, entry.masks);
    if (entry.actions !== "no-op") this.#drift.set(keyOf(entry), fragment);
  }

  *#changeEntry(): Scan {
    const fragment = yield* this.#scanner.capture();
    const head = skim(fragment);
    if (head?.action === "no-op") {
      this.unchanged.push(head.address);
      return;
    }
    const entry = parseEntry(detach(fragment));
    collectSecrets(this.#secrets, entry.address, entry.change, entry.masks);
    if (isUnchanged(entry)) this.unchanged.push(entry.address);
    else if (!isBookkeeping(entry)) this.#entries.push(entry);
  }
}
