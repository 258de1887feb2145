// Counts how many of a plan's values the evaluator gives, and where it says that they come from.
//
//   node bench/values.mjs DIR PLAN.json [DIR PLAN.json]… [--list KIND]…
//
// DIR is the root module after `terraform init`. `--list` names the leaves of one column, without their values.
import { readdirSync, readFileSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { formatAddress, parseAddress } from "../../server/src/base/address";
import { getOrCreate } from "../../server/src/base/collections";
import { plannedConfig } from "../../server/src/diff/planned-config";
import { disk, toEnginePath } from "../../server/src/host/disk";
import type { CodeFiles, Disk } from "../../server/src/modules/files";
import type { Plan } from "../../server/src/plan/model";
import { readPlanDocument } from "../../server/src/plan/read";
import { parseHcl } from "../../server/src/syntax/parse";
import type { SourceFile } from "../../server/src/syntax/syntax";
import { leavesOf, type OriginKind, originKindOf, type Outcome } from "./leaves";

interface Measured {
  readonly name: string;
  readonly outcome: Outcome;
  readonly origin?: OriginKind;
}

const COLUMNS = ["given", "reformatted", "unknown", "other", "literal", "copied", "derived", "none", "unset"];

function filesOnDisk(): CodeFiles {
  const trees = new Map<string, SourceFile | undefined>();
  const read = (path: string): string | undefined => (disk.stat(path) ? readFileSync(path, "utf8") : undefined);
  const parse = (path: string): SourceFile | undefined => {
    const text = read(path);
    return text === undefined ? undefined : parseHcl(path, text);
  };
  const list = (folder: string): string[] => (disk.stat(folder) ? readdirSync(folder) : []);
  const kindOf: Disk["kindOf"] = (path) => (!disk.stat(path) ? "nothing" : statSync(path).isFile() ? "file" : "folder");
  return {
    list,
    // These texts keep their byte order marks.
    disk: { kindOf, namesIn: list, markOf: () => "" },
    read,
    readAsset: read,
    parse: (path) => getOrCreate(trees, path, () => parse(path)),
  };
}

function measure(folder: string, plan: Plan): Measured[] {
  const code = plannedConfig(folder, filesOnDisk(), plan, () => false);
  const staying = plan.changes.filter(({ action }) => !["delete", "forget", "read"].includes(action));
  const names = new Set([...staying.map(({ address }) => formatAddress(address)), ...(plan.unchanged ?? [])]);
  return [...names].flatMap((name) => {
    const address = parseAddress(name);
    const [block, planned] = address ? [code.find(address), code.inputs?.attributesOf?.(address)] : [];
    if (!block || !planned) throw new Error(`The code or the plan has nothing for ${name}.`);
    return leavesOf(block, planned).map((leaf) => ({
      name: `${name} ${leaf.path.join(".")}`,
      outcome: leaf.outcome,
      origin: leaf.outcome === "unset" ? undefined : originKindOf(block, leaf),
    }));
  });
}

const inColumn = (leaves: readonly Measured[], column: string): Measured[] =>
  leaves.filter(({ outcome, origin }) => outcome === column || origin === column);

function rowOf(leaves: readonly Measured[]): Record<string, number> {
  const counts = COLUMNS.map((column) => [column, inColumn(leaves, column).length] as const);
  return { set: leaves.length - inColumn(leaves, "unset").length, ...Object.fromEntries(counts) };
}

async function main(): Promise<void> {
  const options = { list: { type: "string", multiple: true } } as const;
  const { values, positionals } = parseArgs({ options, allowPositionals: true });
  if (positionals.length === 0 || positionals.length % 2 === 1) throw new Error("Give a folder and a plan.");
  const byPlan = new Map<string, Measured[]>();
  for (let index = 0; index < positionals.length; index += 2) {
    const [folder = "", file = ""] = positionals.slice(index);
    const [plan] = (await readPlanDocument(file, [readFileSync(file)])).plans;
    if (plan?.form !== "json") throw new Error(`${file} is no plan in JSON.`);
    byPlan.set(file, measure(toEnginePath(resolve(folder)), plan));
  }
  for (const column of values.list ?? [])
    for (const [file, leaves] of byPlan)
      for (const { name } of inColumn(leaves, column)) console.log(column, file, name);
  const rows = [...byPlan, ["all", [...byPlan.values()].flat()] as const];
  console.table(Object.fromEntries(rows.map(([file, leaves]) => [file, rowOf(leaves)])));
}

main().catch((error: unknown) => {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 2;
});
