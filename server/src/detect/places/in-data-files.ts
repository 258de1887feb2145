// The secrets in a file that the code reads, by what the file itself calls them: its name, its keys or its columns.
import { oncePer } from "../../base/query";
import type { Site } from "../../eval/scope";
import { isDocument } from "../../syntax/documents/document";
import { literalOf } from "../../syntax/literals";
import type { SourceFile } from "../../syntax/syntax";
import { credentialOfDocument, credentialOfFile } from "../file-names";
import { filterSecrets } from "../known/filter";
import { secretCellsIn } from "../text/columns";
import { type ProtectedPart, protectedPartsOf, protectedPartsUnder } from "./in-documents";

export interface NamedText {
  readonly name: string;
  readonly text: string;
}

/** A shorter number under a credential's name is a count, as in `tokens: 4096`. */
const SHORTEST_NUMBER = 6;

/** A document's own name, as in `secrets.prod.yaml` or `secrets/db.json`, protects its fields as a parent key does. */
export function protectedPartsOfFile(path: string, text: string): ProtectedPart[] {
  const name = credentialOfDocument(path);
  return name === undefined ? protectedPartsOf(text) : protectedPartsUnder(name, text);
}

export function namedPartsOfFile(path: string, text: string): NamedText[] {
  const name = credentialOfFile(path);
  const cells = secretCellsIn(text).map((cell) => ({
    name: cell.name ?? "",
    text: text.slice(cell.start, cell.end).replaceAll('""', '"'),
  }));
  const whole = name === undefined || text.trim() === "" ? [] : [{ name, text: text.trim() }];
  return [...whole, ...cells, ...protectedPartsOfFile(path, text)];
}

/** For all of a file's text, or for a scalar of a document. There a parent or a neighbour may give the name. */
export function nameInDataFile({ expression, scope: { file } }: Site): string | undefined {
  if (!isDocument(file) || file.syntax === "template") return undefined;
  if (file.syntax === "text") return credentialOfFile(file.path);
  const text = literalOf(expression) ?? "";
  if (expression.kind === "number" && text.length < SHORTEST_NUMBER) return undefined;
  const { byText, byStart } = namesIn(file);
  const name = byText.get(text) ?? byStart.get(expression.start) ?? byStart.get(expression.start + 1);
  return name !== undefined && filterSecrets({ name, text, isMember: true }).includes(text) ? name : undefined;
}

/** The outline keeps escapes and a trailing comment in a part's text, so a part is also known by where it starts. */
const namesIn = oncePer((file: SourceFile) => {
  const parts = protectedPartsOfFile(file.path, file.text);
  return {
    byText: new Map(parts.map(({ text, name }) => [text, name])),
    byStart: new Map(parts.map(({ start, name }) => [start, name])),
  };
});
