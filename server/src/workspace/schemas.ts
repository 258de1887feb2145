import { getOrCreate } from "../base/collections";
import type { Problem } from "../base/problem";
import type { Schema } from "../facts/schema";
import { readSchema } from "../facts/schema-reader";
import type { Host } from "./host";
import type { Root } from "./roots";

/** Provider schemas, each read when a root first needs it. */
export class Schemas {
  readonly #read = new Map<string, Schema | Problem>();
  /** By the root's id. The one for every root has none. */
  readonly #given = new Map<string | undefined, string>();

  constructor(private readonly host: Host) {}

  add(file: string, root: string | undefined): Problem | undefined {
    const schema = this.read(file);
    if ("message" in schema) return schema;
    this.#given.set(root, file);
    return undefined;
  }

  fileFor(root: Root): string | undefined {
    return this.#given.get(root.id) ?? this.#given.get(undefined) ?? root.schemaFile;
  }

  read(file: string): Schema | Problem {
    return getOrCreate(this.#read, file, () => {
      try {
        return readSchema(file, Buffer.concat(Array.from(this.host.chunks(file), (chunk) => Buffer.from(chunk))));
      } catch (error) {
        return { file, message: error instanceof Error ? error.message : "The file can't be read." };
      }
    });
  }

  forget(file: string): void {
    this.#read.delete(file);
  }
}
