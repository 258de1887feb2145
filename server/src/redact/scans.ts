// The search for credentials is most of the work, and each piece of a file needs it twice: to learn, and to replace.
import { copyOf } from "../base/copy";
import type { Span } from "../base/position";
import { overlappingCredentialsIn } from "../detect/scan";
import { Memory } from "./memory";

export interface Found extends Span {
  readonly name: string;
  /** Its copies are worth looking for, however ordinary it looks. */
  readonly isEvident: boolean;
}

/** In bytes, with its name. */
const SIZE_OF_FOUND = 100;

export class Scans {
  readonly #memory = new Memory<readonly Found[]>(({ length }) => length * SIZE_OF_FOUND);

  /** They may overlap. */
  credentialsIn(text: string): readonly Found[] {
    return this.#memory.recall(text, () => search(text));
  }
}

/** Each as it was found. Joined with a faint one around it, an evident one would have no copies. */
function search(text: string): Found[] {
  return overlappingCredentialsIn(text).map(({ start, end, name = "", strength }) => ({
    start,
    end,
    name: copyOf(name),
    isEvident: strength !== "faint",
  }));
}
