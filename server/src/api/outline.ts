import type { Position } from "../base/position";
import { hasErrorsIn } from "../syntax/query";
import type { Attribute, Block, SourceFile } from "../syntax/syntax";
import { type IgnoreList, ignoreListAt } from "./ignore-list";

/** The shape of an HCL file, without its text. */
export class Outline {
  readonly #file: SourceFile;

  constructor(file: SourceFile) {
    this.#file = file;
  }

  /** Whether the user is in the middle of typing here: the file has errors, and this is in no item that is free of them. */
  isBrokenAt(position: Position): boolean {
    const { errors, body, lines } = this.#file;
    if (errors.length === 0) return false;
    const item = this.#itemAt([...body.blocks, ...body.attributes], position);
    // Once a block has lost its header, its parts pass for items of their own. Their indent gives them away.
    return !item || hasErrorsIn(this.#file, item) || lines.positionAt(item.start).character > 0;
  }

  /** The first line of the top-level block around a position. */
  blockLineAt(position: Position): number | undefined {
    const block = this.#itemAt(this.#file.body.blocks, position);
    return block && this.#file.lines.positionAt(block.start).line;
  }

  endOfLine(line: number): Position {
    const { lines } = this.#file;
    return lines.positionAt(lines.lineSpan(line).end);
  }

  lineMentions(line: number, word: string): boolean {
    const { start, end } = this.#file.lines.lineSpan(line);
    return this.#file.text.slice(start, end).includes(word);
  }

  ignoreListAt(position: Position): IgnoreList | undefined {
    return ignoreListAt(this.#file, position);
  }

  #itemAt(items: readonly (Block | Attribute)[], position: Position): Block | Attribute | undefined {
    const offset = this.#file.lines.offsetAt(position);
    return items.find(({ start, end }) => start <= offset && offset < end);
  }
}
