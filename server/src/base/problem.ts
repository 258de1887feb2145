import type { Range } from "./position";

/** Input that could not be read. The message names the cause and never quotes the input, which may be a secret. */
export interface Problem {
  readonly file: string;
  readonly range?: Range;
  readonly message: string;
  /** Set when the input was read all the same: HCL that doesn't parse whole, or an error that Terraform printed. */
  readonly kind?: "syntax" | "terraform";
}
