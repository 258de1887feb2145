import { createHash } from "node:crypto";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, posix } from "node:path";
import { once } from "../../base/collections";
import { type CodeFiles, LOCK_FILE } from "../../config/files";
import { toEnginePath } from "../../host/paths";
import type { Root } from "../../workspace/roots";

export type PlanKind = "plan" | "drift check";

/** Where the plans that the server makes are kept. They hold secrets, so never in the workspace. */
export class Storage {
  readonly #folder: () => string;

  constructor(storagePath: string | undefined) {
    this.#folder = once(() => toEnginePath(storagePath ?? folderUntilExit()));
  }

  planFile(root: Root, kind: PlanKind): string {
    return posix.join(this.#folder(), "plans", digest(root.id), `latest ${kind}.json`);
  }

  shownFile(binaryPlan: string): string {
    return posix.join(this.#folder(), "plans", digest(binaryPlan), `${posix.basename(binaryPlan)} as JSON`);
  }

  /** Roots that lock the same providers share a schema. Undefined when nothing says which versions it is for. */
  schemaFile(root: Root, files: CodeFiles): string | undefined {
    const lock = files.read(posix.join(root.folder, LOCK_FILE));
    return lock && posix.join(this.#folder(), "schemas", `${digest(lock)}.json`);
  }
}

function digest(text: string): string {
  return createHash("sha256").update(text).digest("hex").slice(0, 16);
}

function folderUntilExit(): string {
  const folder = mkdtempSync(join(tmpdir(), "driftlens-"));
  process.once("exit", () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
