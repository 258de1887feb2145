import { Uri, window } from "vscode";
import type { Server } from "../server";
import { openNewDocument } from "./new-document";
import type { Source } from "./source";

export async function redact(server: Server, source: Source): Promise<void> {
  const uri = source instanceof Uri ? source : await fileToRedact();
  if (uri) await openNewDocument(await server.execute("redact", { uri: uri.toString() }));
}

async function fileToRedact(): Promise<Uri | undefined> {
  const active = window.activeTextEditor?.document.uri;
  if (active?.scheme === "file") return active;
  return (await window.showOpenDialog({ title: "Choose a plan, state, log or HCL file", openLabel: "Redact" }))?.[0];
}
