// Reads `terraform providers schema -json`. It runs to tens of megabytes, so a type is parsed when it is first asked for.
import { decode } from "../base/decode";
import type { Problem } from "../base/problem";
import { once } from "../base/query";
import { type Fragment, parseFragment, Refusal } from "../plan/json/fragment";
import { field } from "../plan/json/plain";
import { type Scan, scanText } from "../plan/json/scan";
import { Scanner } from "../plan/json/scanner";
import { nextObject } from "../plan/json/start";
import { MAX_TEXT_SIZE } from "../plan/limits";
import { problemAt, tooLarge } from "../plan/refusals";
import type { Schema } from "./schema";
import { objectNode } from "./schema-nodes";
import { attributeAt, type SchemaNode } from "./schema-tree";

const NOT_A_SCHEMA =
  "This is not a provider schema. Run `terraform providers schema -json > schema.json` after `init`.";

const TYPE_PREFIXES = new Map([
  ["resource_schemas", ""],
  ["data_source_schemas", "data."],
  ["ephemeral_resource_schemas", "ephemeral."],
]);

export function readSchema(file: string, bytes: Uint8Array): Schema | Problem {
  if (bytes.length > MAX_TEXT_SIZE) return problemAt(file, tooLarge(MAX_TEXT_SIZE));
  const reader = new SchemaReader();
  try {
    if (!scanText(reader.read(), decode(bytes))) return problemAt(file, NOT_A_SCHEMA);
  } catch (error) {
    if (error instanceof Refusal) return problemAt(file, error.message, error.position);
    throw error;
  }
  return {
    attribute(type, path) {
      const root = reader.types.get(type)?.root();
      return root && attributeAt(root, path);
    },
    mayMask: (type) => reader.types.get(type)?.mayMask() ?? false,
  };
}

interface LazyType {
  readonly root: () => SchemaNode | undefined;
  readonly mayMask: () => boolean;
}

class SchemaReader {
  readonly types = new Map<string, LazyType>();
  readonly #scanner = new Scanner();

  /** False for a file that is no schema. */
  *read(): Scan<boolean> {
    const scanner = this.#scanner;
    while ((yield* nextObject(scanner)) !== undefined) {
      const keys = new Set<string>();
      yield* scanner.members((key) => {
        keys.add(key);
        return key === "provider_schemas" ? scanner.members((source) => this.#provider(source)) : scanner.skip();
      });
      // For code that uses no provider, Terraform writes the version alone.
      if (keys.has("provider_schemas") || (keys.has("format_version") && keys.size === 1)) return true;
    }
    return false;
  }

  #provider(source: string): Scan {
    return this.#scanner.members((section) => {
      if (section === "provider") return this.#type(`provider.${source.slice(source.lastIndexOf("/") + 1)}`);
      const prefix = TYPE_PREFIXES.get(section);
      return prefix === undefined ? this.#scanner.skip() : this.#scanner.members((type) => this.#type(prefix + type));
    });
  }

  *#type(name: string): Scan {
    const fragment = yield* this.#scanner.capture();
    this.types.set(name, {
      root: once(() => rootOf(fragment)),
      mayMask: once(() => /"(?:sensitive|write_only)"/.test(fragment.text)),
    });
  }
}

/** Of a type whose JSON is damaged, nothing is known. */
function rootOf(fragment: Fragment): SchemaNode | undefined {
  try {
    return objectNode(field(parseFragment(fragment), "block"));
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}
