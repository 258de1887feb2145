// Input past one of these is refused. docs/inputs.md lists them.
export const MEGABYTE = 2 ** 20;

/** Plan JSON is streamed, so its size costs time but little memory. */
export const MAX_JSON_SIZE = 4096 * MEGABYTE;

/** Text is held whole, in one string. */
export const MAX_TEXT_SIZE = 256 * MEGABYTE;

/** One resource, variable or output in plan JSON. */
export const MAX_ENTRY_SIZE = 128 * MEGABYTE;

/** Code that walks a value recurses, and this keeps it well within the stack. */
export const MAX_DEPTH = 256;
