import { framesOf } from "../base/stack";
import { tuneForShortRun } from "./compiler";
import { BadInput, BadUsage, EXIT } from "./exit";
import { complain, print } from "./terminal";

interface Command {
  run(args: string[]): Promise<number>;
}

const COMMANDS = new Map<string, () => Promise<Command>>([
  ["check", () => import("./commands/check")],
  ["fix", () => import("./commands/fix")],
  ["explain", () => import("./commands/explain")],
  ["redact", () => import("./commands/redact")],
]);

/** Returns the exit code. */
export async function run(args: string[]): Promise<number> {
  const [name = "", ...rest] = args;
  try {
    return await dispatch(name, rest);
  } catch (error) {
    complain(describe(error, COMMANDS.has(name) ? `driftlens ${name}` : "driftlens"));
    return EXIT.badInput;
  }
}

async function dispatch(name: string, args: string[]): Promise<number> {
  const isHelp = (arg: string): boolean => arg === "--help" || arg === "-h";
  if (name === "" || name === "help" || [name, ...args].some(isHelp)) {
    await print((await import("./help")).helpFor(name === "help" ? args[0] : name));
    return name === "" ? EXIT.badInput : EXIT.clean;
  }
  if (name === "--version" || name === "-V") {
    await print(`${(await import("./product")).VERSION}\n`);
    return EXIT.clean;
  }
  if (name === "lsp") throw new BadUsage("The language server is started with `driftlens lsp --stdio`.");
  const load = COMMANDS.get(name);
  if (!load)
    throw new BadUsage(`There is no command \`${name}\`. The commands are ${[...COMMANDS.keys()].join(", ")} and lsp.`);
  tuneForShortRun();
  return (await load()).run(args);
}

function describe(error: unknown, command: string): string {
  if (error instanceof BadUsage) return `${error.message}\nSee \`${command} --help\`.`;
  if (error instanceof BadInput) return error.message;
  return [
    `Internal error${error instanceof Error ? ` (${error.name})` : ""}. Please report it.`,
    ...framesOf(error),
  ].join("\n");
}
