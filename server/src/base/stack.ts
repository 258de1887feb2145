/** Where an error was thrown. The message of an error that we didn't word may quote a secret, and its frames can't. */
export function framesOf(error: unknown): string[] {
  return error instanceof Error ? (error.stack?.replace(error.message, "").match(/^ +at .*/gm) ?? []) : [];
}

/** For a log: its kind and where it happened, and not its message. */
export function describeFailure(error: unknown): string {
  const { name = "Error", code }: Partial<NodeJS.ErrnoException> = error instanceof Error ? error : {};
  return [code ? `${name} ${code}` : name, ...framesOf(error)].join("\n");
}
