// Sends messages whose types only the two ends know.
import type { MessageConnection } from "vscode-languageserver-protocol";

export const PROGRESS = "$/progress";

export async function request(to: MessageConnection, method: string, params?: unknown): Promise<unknown> {
  return to.sendRequest(method, ...argumentsOf(params));
}

/** A connection that has closed loses the message. Its end is dealt with where it is heard of. */
export function notify(to: MessageConnection, method: string, params?: unknown): void {
  const send = async (): Promise<void> => to.sendNotification(method, ...argumentsOf(params));
  send().catch(() => undefined);
}

/** The library would send an undefined argument as `[null]`, and an array inside another. */
function argumentsOf(params: unknown): unknown[] {
  return [params ?? []].flat();
}
