// Makes each workload once. One that an earlier run left in the folder is used again.
import { cpSync, existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { writeHistory } from "./workloads/history.mjs";
import { writeLog, writeWorkload } from "./workloads/write.mjs";

export class Workloads {
  constructor(folder) {
    this.folder = folder;
  }

  plan(shape, resources, changed = 0.1) {
    const folder = this.#alone(`${shape}-${resources}-${changed}`, "workload");
    const record = `${folder}.json`;
    if (!existsSync(record))
      writeFileSync(record, JSON.stringify(writeWorkload(folder, { shape, resources, changed })));
    return { folder, plan: join(folder, "plan.json"), planted: JSON.parse(readFileSync(record, "utf8")) };
  }

  history(options) {
    const folder = this.#alone(`history-${Object.values(options).join("-")}`, "workload");
    const record = `${folder}.json`;
    if (!existsSync(record)) writeFileSync(record, JSON.stringify(writeHistory(folder, options)));
    return { folder, plan: join(folder, "plan.json"), planted: JSON.parse(readFileSync(record, "utf8")) };
  }

  /** Away from the `.gitignore` of this repository. */
  copyOf(source) {
    const folder = this.#alone(basename(source), "workload");
    cpSync(source, folder, { recursive: true, preserveTimestamps: true });
    return folder;
  }

  log(megabytes) {
    const file = this.#alone(`log-${megabytes}`, "debug.log");
    if (!existsSync(file)) {
      writeLog(`${file}.part`, megabytes);
      renameSync(`${file}.part`, file);
    }
    return file;
  }

  /** Fixes and redaction read what lies beside their input, so each workload has a folder to itself. */
  #alone(folder, name) {
    return join(this.folder, folder, name);
  }
}
