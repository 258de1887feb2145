// A root module in a scratch folder, run by a real terraform or tofu from PATH against the stand-in providers.
import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { catalog } from "./standin-provider/catalog.mjs";

export const PROGRAMS = ["terraform", "tofu"];

/** For a module that uses the `nimbus_` types. */
export const NIMBUS = `terraform {
  required_providers {
    nimbus = { source = "examplecorp/nimbus" }
  }
}
`;

const fromHere = (path) => fileURLToPath(new URL(path, import.meta.url));

export class Project {
  /** `files` is their contents by path, or a folder to copy. Call `remove` when done. */
  constructor(program, files) {
    this.program = program;
    this.home = realpathSync(mkdtempSync(join(tmpdir(), "project-")));
    this.folder = join(this.home, "root");
    /** What any process needs, beside its own environment, to plan this module with no network. */
    this.env = {
      TF_CLI_CONFIG_FILE: installProviders(this.home),
      TF_DISABLE_PLUGIN_TLS: "1",
      CHECKPOINT_DISABLE: "1",
      STANDIN_API: join(this.home, "api.json"),
    };
    if (typeof files === "string") cpSync(files, this.folder, { recursive: true });
    else this.write(files);
  }

  write(files) {
    for (const [name, text] of Object.entries(files)) {
      mkdirSync(dirname(join(this.folder, name)), { recursive: true });
      writeFileSync(join(this.folder, name), text);
    }
  }

  read(name) {
    return readFileSync(join(this.folder, name), "utf8");
  }

  /** Runs terraform or tofu. */
  run(...args) {
    return this.#spawn(this.program, args);
  }

  /** Runs the built CLI. */
  driftlens(...args) {
    return this.#spawn(process.execPath, [fromHere("../../dist/driftlens.js"), ...args]);
  }

  init() {
    this.#succeed("init", "-input=false", "-no-color");
  }

  apply(...args) {
    this.init();
    this.#succeed("apply", "-auto-approve", "-parallelism=1", "-input=false", "-no-color", ...args);
  }

  /** Changes every object of a type behind Terraform's back. */
  changeRemotely(type, change) {
    const memory = JSON.parse(readFileSync(this.env.STANDIN_API, "utf8"));
    Object.values(memory[type]).forEach(change);
    writeFileSync(this.env.STANDIN_API, JSON.stringify(memory));
  }

  /** `file` holds the JSON, and `binary` the plan itself. `changes` has the actions by address: "delete,create". */
  plan(...args) {
    const [binary, file] = [join(this.home, "tfplan"), join(this.home, "plan.json")];
    const text = this.#succeed("plan", `-out=${binary}`, "-input=false", "-no-color", ...args);
    writeFileSync(file, this.#succeed("show", "-json", binary));
    const json = JSON.parse(readFileSync(file, "utf8"));
    const actions = (json.resource_changes ?? []).map(({ address, change }) => [address, change.actions.join()]);
    return {
      file,
      binary,
      text,
      json,
      changes: Object.fromEntries(actions.filter(([, action]) => action !== "no-op")),
    };
  }

  /** Returns the path of the providers' schema. */
  schema() {
    writeFileSync(join(this.home, "schema.json"), this.#succeed("providers", "schema", "-json"));
    return join(this.home, "schema.json");
  }

  /** What `console` gives for an expression whose value is a string. */
  console(expression) {
    const { status, stdout, stderr } = this.#spawn(this.program, ["console", "-no-color"], expression);
    if (status !== 0 || !stdout.startsWith('"')) throw new Error(`${this.program} console failed:\n${stderr}${stdout}`);
    return JSON.parse(stdout);
  }

  isFormatted() {
    return this.run("fmt", "-check", "-recursive").status === 0;
  }

  remove() {
    rmSync(this.home, { recursive: true, force: true });
  }

  #succeed(...args) {
    const { status, stdout, stderr } = this.run(...args);
    if (status !== 0) throw new Error(`${this.program} ${args[0]} failed:\n${stderr}`);
    return stdout;
  }

  #spawn(program, args, input) {
    const options = { cwd: this.folder, env: { ...process.env, ...this.env }, encoding: "utf8", maxBuffer: 2 ** 28 };
    const result = spawnSync(program, args, { ...options, input });
    if (result.error) throw new Error(`Can't run ${program}. Is it on PATH?`, { cause: result.error });
    return result;
  }
}

/** Returns the path of a CLI configuration that takes providers from this mirror alone. */
function installProviders(home) {
  const mirror = join(home, "mirror");
  const platform = `${process.platform}_${process.arch === "x64" ? "amd64" : process.arch}`;
  const command = [process.execPath, fromHere("standin-provider/main.mjs")].map(
    (word) => `'${word.replaceAll("'", "'\\''")}'`,
  );
  for (const [source, version] of Object.keys(catalog).map((entry) => entry.split(" "))) {
    const folder = join(mirror, "registry.terraform.io", source, version, platform);
    const launcher = `#!/bin/sh\nexec ${command.join(" ")} ${source} ${version}\n`;
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, `terraform-provider-${basename(source)}_v${version}`), launcher, { mode: 0o755 });
  }
  cpSync(join(mirror, "registry.terraform.io"), join(mirror, "registry.opentofu.org"), { recursive: true });
  const file = join(home, "terraformrc");
  writeFileSync(file, `provider_installation {\n  filesystem_mirror { path = ${JSON.stringify(mirror)} }\n}\n`);
  return file;
}
