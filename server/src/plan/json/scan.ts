/** A step of reading. It yields when it needs the next piece of text, and gets undefined at the end of the input. */
export type Scan<Result = void> = Generator<undefined, Result, string | undefined>;

/** The scanner's patterns need stack in proportion to the piece. */
const PIECE_LENGTH = 64 * 1024;

export async function scanStream<Result>(scan: Scan<Result>, pieces: AsyncIterable<string>): Promise<Result> {
  let step = scan.next();
  for await (const piece of pieces) step = scan.next(piece);
  while (!step.done) step = scan.next();
  return step.value;
}

export function scanText<Result>(scan: Scan<Result>, text: string): Result {
  let step = scan.next();
  for (let at = 0; !step.done; at += PIECE_LENGTH) {
    step = scan.next(at < text.length ? text.slice(at, at + PIECE_LENGTH) : undefined);
  }
  return step.value;
}
