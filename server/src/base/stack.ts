/** Where an error was thrown. The message of an error that we didn't word may quote a secret, and its frames can't. */
export function framesOf(error: unknown): string[] {
  return error instanceof Error ? (error.stack?.replace(error.message, "").match(/^ +at .*/gm) ?? []) : [];
}
