// Whether a pipeline's input ends up in a file or a program that is meant for a credential.
import { PROMPTS_FOR_SECRET, READS_LOGINS, READS_SECRET, WRITES_INPUT } from "../../facts/commands";
import { credentialOfDocument, credentialOfFile } from "../file-names";
import { isNamedLikeCredential, isNameOfCredential } from "../masked-names";

export interface Destination {
  readonly name: string;
  /** The secret itself, a document's fields, or lines of `user:password`. */
  readonly takes: "secret" | "fields" | "logins";
}

const REDIRECTION = /(?<![2>])>>? ?["']?([^\s"'|<>]+)/g;
/** What may stand before a program: a prompt, a variable, or a program that runs it. */
const PRELUDE = /^(?:[$#+(]|sudo|env|exec|run|\w+=.*|-.*)$/i;
/** `--passphrase-fd 0`, `--key-file=-`, `--password-file /dev/stdin`. */
const INPUT_OPTION = /\s-([\w-]{1,40}?)(?:-?(?:file|fd))?(?:[ =](?:0|-|(?:\/dev\/)?stdin)|-stdin)(?!\S)/;
const ASKS = new RegExp(String.raw`${READS_SECRET}|\b${PROMPTS_FOR_SECRET}`);

export function destinationOf(pipeline: string): Destination | undefined {
  const stages = pipeline.replaceAll(/\\\r?\n/g, " ").split("|");
  return stages.map((stage) => fileOf(stage) ?? programOf(stage)).find(Boolean);
}

function fileOf(stage: string): Destination | undefined {
  const redirected = [...stage.matchAll(REDIRECTION)].map(([, path = ""]) => path);
  const operands = WRITES_INPUT.exec(stage)?.[1]?.split(/[\s"'=]+/) ?? [];
  for (const written of [...redirected, ...operands.filter((word) => !word.startsWith("-"))]) {
    const path = written.replaceAll(/\\+/g, "/");
    const document = credentialOfDocument(path);
    const name = document ?? credentialOfFile(path);
    if (name !== undefined) return { name, takes: document === undefined ? "secret" : "fields" };
  }
  return undefined;
}

function programOf(stage: string): Destination | undefined {
  if (READS_LOGINS.test(stage)) return { name: "password", takes: "logins" };
  const path = stage.split(/[\s"']+/).find((word) => word !== "" && !PRELUDE.test(word)) ?? "";
  const program = path.slice(path.lastIndexOf("/") + 1).replace(/\.\w{1,3}$/, "");
  const option = INPUT_OPTION.exec(stage)?.[1] ?? "";
  const takesSecret = isNameOfCredential(program) || isNamedLikeCredential(option) || ASKS.test(stage);
  return takesSecret ? { name: "password", takes: "secret" } : undefined;
}
