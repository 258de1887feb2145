// The values in the files that the code reads. Each leaf is a literal of its file.
import { type Memo, onceOn, recall } from "../base/query";
import type { Config } from "../modules/config";
import type { Document } from "../syntax/documents/document";
import type { SourceFile } from "../syntax/syntax";
import type { Evaluated } from "./evaluated";
import { type Route, via } from "./origin";
import type { Scope } from "./scope";

const valuesIn = onceOn<Config, WeakMap<Document, Memo<Evaluated>>>(() => new WeakMap());

/** For a document that refers to nothing, and so has one value for all modules. Undefined if it has no tree. */
export function valueOfDocument(file: Document, scope: Scope): Evaluated | undefined {
  const { root } = file;
  const { config } = scope.module;
  const inFile = scope.within(file, () => undefined, config.root);
  const hop = { kind: "member", file, span: root ?? file.body } as const;
  return root && recall(valuesIn(config), file, () => via(hop, inFile.evaluate(root)));
}

/** The file whose whole text a value is. */
export function fileBehind({ origin }: Evaluated): SourceFile | undefined {
  return origin.kind === "literal" && origin.scope.file.syntax === "text" ? origin.scope.file : undefined;
}

/** What was read from a text has come the text's way, and has its marks. */
export function readFrom(text: Evaluated, content: Evaluated): Evaluated {
  const route: Route = { kind: "part", whole: text.route, step: undefined, next: content.route };
  return { ...content, marks: content.marks | text.marks, route };
}
