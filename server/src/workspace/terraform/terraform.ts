// Runs the user's own terraform, tofu or terragrunt. It plans and reads, and never applies.
import { posix } from "node:path";
import { decode } from "../../base/decode";
import { LOCK_FILE } from "../../config/files";
import { type Failure, failureOf } from "./failure";
import type { Machine } from "./machine";

export interface Setup {
  /** Where the program runs: a root module, or a Terragrunt unit. */
  readonly folder: string;
  /** A name or a path. Without one, the folder's files decide. */
  readonly program?: string;
  /** Absolute, or relative to the folder. */
  readonly varFiles?: readonly string[];
  readonly workspace?: string;
  readonly mask: (text: string) => string;
  readonly signal?: AbortSignal;
}

export interface PlanOptions {
  readonly refreshOnly?: boolean;
  /** A copy of the folder to plan instead, without taking the state's lock. */
  readonly copy?: string;
  readonly variables?: ReadonlyMap<string, string>;
}

const UNATTENDED = {
  TF_IN_AUTOMATION: "1",
  // A debug log would bury the error, and holds credentials.
  TF_LOG: "",
  TG_NON_INTERACTIVE: "true",
  TG_NO_COLOR: "true",
  TG_TF_FORWARD_STDOUT: "true",
};

/** Each method writes JSON to `jsonFile`, or leaves that file as it was and says why. */
export class Terraform {
  constructor(
    readonly machine: Machine,
    readonly setup: Setup,
  ) {}

  plan(jsonFile: string, { refreshOnly, copy, variables }: PlanOptions = {}): Promise<Failure | undefined> {
    const { folder, varFiles = [] } = this.setup;
    return this.machine.withScratch(async (scratch) => {
      const binary = posix.join(scratch, "tfplan");
      // A variable file in the copy may hold a fix. Terragrunt runs in its cache, and so needs absolute paths.
      const varFileOf = (file: string): string =>
        copy === undefined && !/^([a-z]:|[\\/])/i.test(file) ? this.machine.nativePath(posix.join(folder, file)) : file;
      const args = [
        ...["plan", "-input=false", "-no-color", `-out=${this.machine.nativePath(binary)}`],
        ...(refreshOnly ? ["-refresh-only"] : []),
        // These come after any that TF_CLI_ARGS adds, and so win. Without a refresh, any fix would seem to hold.
        ...(copy === undefined ? [] : ["-lock=false", "-refresh=true"]),
        ...varFiles.map((file) => `-var-file=${varFileOf(file)}`),
      ];
      const env = Object.fromEntries([...(variables ?? [])].map(([name, value]) => [`TF_VAR_${name}`, value]));
      return (await this.#run(args, copy ?? folder, env)) ?? this.show(binary, jsonFile, copy);
    });
  }

  show(binaryFile: string, jsonFile: string, folder = this.setup.folder): Promise<Failure | undefined> {
    return this.#run(["show", "-json", "-no-color", this.machine.nativePath(binaryFile)], folder, {}, jsonFile);
  }

  schema(jsonFile: string): Promise<Failure | undefined> {
    const forward = this.#candidates().some((name) => toolName(name) === "terragrunt") ? ["run", "--"] : [];
    return this.#run([...forward, "providers", "schema", "-json"], this.setup.folder, {}, jsonFile);
  }

  async #run(args: string[], folder: string, extra: object, outputFile?: string): Promise<Failure | undefined> {
    const { workspace, mask, signal } = this.setup;
    const names = this.#candidates();
    const program = names.map((name) => this.machine.find(name)).find((path) => path !== undefined);
    if (program === undefined) {
      const wanted = names.map((name) => `\`${name}\``).join(" or ");
      return { advice: `Can't find ${wanted}. Put it on PATH, or give its full path as the program.`, output: "" };
    }
    const env = { ...UNATTENDED, ...(workspace && { TF_WORKSPACE: workspace }), ...extra };
    const { isSuccess, errors } = await this.machine.run({ program, args, folder, env, outputFile }, signal);
    // Terraform 1.15 reports a missing variable file, and then plans without it and exits with 0.
    return isSuccess && !/^Error: /m.test(errors) ? undefined : failureOf(toolName(program), mask(errors));
  }

  /** Best first. The wrong one of Terraform and OpenTofu would not find the providers that the other installed. */
  #candidates(): string[] {
    const { folder, program } = this.setup;
    if (program) return [program];
    const names = this.machine.list(folder);
    if (names.includes("terragrunt.hcl")) return ["terragrunt"];
    // The lock file's first line names the program that keeps it.
    const [lock] = names.includes(LOCK_FILE) ? this.machine.chunks(posix.join(folder, LOCK_FILE)) : [];
    const isTofu = names.some((name) => /\.tofu(\.json)?$/.test(name)) || (lock && decode(lock).includes("tofu init"));
    return isTofu ? ["tofu", "terraform"] : ["terraform", "tofu"];
  }
}

function toolName(program: string): string {
  return program.replace(/^.*[\\/]|\.exe$/gi, "");
}
