// Standard output and standard error, and text made safe for them.
import { stripVTControlCharacters } from "node:util";
import picocolors from "picocolors";
import type { Text } from "../base/text";
import { BadInput } from "./exit";

export type Colours = ReturnType<typeof picocolors.createColors>;

export interface Screen {
  readonly colours: Colours;
  /** Infinite in a pipe, where a line that isn't wrapped is easier to search. */
  readonly width: number;
}

const WIDEST = 120;

export function screen(): Screen {
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
  const { isTTY, columns } = process.stdout;
  const hasColour = FORCE_COLOR ? FORCE_COLOR !== "0" : !NO_COLOR && TERM !== "dumb" && isTTY;
  // A pipe has neither property, and picocolors would take undefined as leave to decide by itself.
  return {
    colours: picocolors.createColors(hasColour || false),
    width: columns ? Math.min(columns, WIDEST) : Infinity,
  };
}

/** Resolves once the text is written, to false if the reader has gone, as `head` does. */
export function print(output: string | Uint8Array): Promise<boolean> {
  // The callback gets the error too. Without a listener, Node would throw it.
  if (process.stdout.listenerCount("error") === 0) process.stdout.on("error", () => undefined);
  return new Promise((resolve, reject) => {
    process.stdout.write(output, (error?: NodeJS.ErrnoException | null) => {
      if (!error || error.code === "EPIPE") resolve(!error);
      else reject(new BadInput(`Can't write the output (${error.code ?? error.name}).`));
    });
  });
}

export function complain(message: string): void {
  console.error("%s", `driftlens: ${message}`.split("\n").map(printable).join("\n"));
}

/** Puts one visible character in place of each that a terminal would obey, or that would reorder the line. */
export function printable(text: string): string {
  return text.replace(/(?!\t)[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu, (control) =>
    control < " " ? String.fromCharCode(0x2400 + control.charCodeAt(0)) : "\ufffd",
  );
}

export function styled(message: Text, { cyan, isColorSupported }: Colours): string {
  const code = (text: string): string => (isColorSupported ? cyan(text) : `\`${text}\``);
  return message.map(({ kind, text }) => (kind === "code" ? code(printable(text)) : printable(text))).join("");
}

/** Breaks at spaces. Lines after the first get the indent. */
export function wrapped(line: string, indent: string, width: number): string {
  if (line.length <= width) return line;
  let [result, used] = ["", 0];
  for (const word of line.split(/(?= \S)/)) {
    const { length } = stripVTControlCharacters(word);
    const isFull = used + length > width && used > indent.length;
    result += isFull ? `\n${indent}${word.slice(1)}` : word;
    used = isFull ? indent.length + length - 1 : used + length;
  }
  return result;
}
