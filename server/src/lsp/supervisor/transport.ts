import {
  createMessageConnection,
  IPCMessageReader,
  IPCMessageWriter,
  type MessageConnection,
} from "vscode-languageserver-protocol/node";

export type Transport = "stdio" | "node-ipc";

export function connectToEditor(transport: Transport, onGone: () => void): MessageConnection {
  if (transport === "node-ipc") {
    process.on("disconnect", onGone);
    return createMessageConnection(new IPCMessageReader(process), new IPCMessageWriter(process));
  }
  process.stdin.on("end", onGone).on("close", onGone);
  return createMessageConnection(process.stdin, process.stdout);
}
