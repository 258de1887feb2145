// A command that is written as a list of its words, as containers and task definitions have it.
import type { Span } from "../../base/position";
import { COMMAND_SIGN } from "../text/commands";
import { commandSecretsIn, IDIOM_SIGN, idiomsIn } from "./idioms";

/** The span is in the word. */
export interface SecretInWord extends Span {
  readonly index: number;
}

/** What would end a word in a shell. In a list it is a character like any other. */
const SHELL_MARK = /[\s"'\\|&;<>#]/g;

/** Reads the words as the command line that they stand for. */
export function secretsInWords(words: readonly string[]): SecretInWord[] {
  const spelled = words.map((word) => word.replace(SHELL_MARK, "_") || "_");
  const line = spelled.join(" ");
  const secrets = [
    ...(COMMAND_SIGN.test(line) ? commandSecretsIn(line) : []),
    ...(IDIOM_SIGN.test(line) ? idiomsIn(line) : []),
  ].sort((one, other) => one.start - other.start);
  let [index, offset] = [0, 0];
  const lengthOfWord = (): number => spelled[index]?.length ?? Infinity;
  return secrets.map(({ start }) => {
    for (; start > offset + lengthOfWord(); index++) offset += lengthOfWord() + 1;
    return { index, start: start - offset, end: words[index]?.length ?? 0 };
  });
}
