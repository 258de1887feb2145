// Secrets in comments: in code that is commented out, and in what people write.
import { matchesIn } from "../../base/matches";
import type { Span } from "../../base/position";
import { oncePer } from "../../base/query";
import { parseHcl } from "../../syntax/parse";
import { textOf } from "../../syntax/query";
import type { SourceFile } from "../../syntax/syntax";
import type { Credential } from "../credential";
import { SECRET_HINT } from "../names";
import { mayHoldCredential } from "../scan";
import { candidatesOf } from "./candidates";
import { apart, moved, secretsWrittenIn } from "./in-text";
import { judge } from "./judge";
import { isTextbookPassword, PASSWORD_NOUN } from "./weak-passwords";

const LINE_MARKER = /^[ \t]*(?:#+|\/\/+|\/\*+|\*(?=[ \t]))|\*\/$/gm;
const STARTS_COMMENT = /^\s*(?:#|\/\/|--\s)/;
const INTRODUCES_EXAMPLE = /(?:^|[\s(])(?:example|e\.?g\.?|ex|for instance|such as|usage|format)[\s:,]/i;
export const JSON_COMMENT = /(?<="\/\/"\s{0,80}:\s{0,80}")(?:[^"\\\n]|\\.){1,8192}/g;

export const secretsInComments = oncePer((file: SourceFile): Credential[] =>
  paragraphsOf(file).flatMap((paragraph) => {
    const written = textOf(file, paragraph);
    // Blanks keep every offset as it is.
    const text = written.replace(LINE_MARKER, ({ length }) => " ".repeat(length));
    const inCode = text.includes("=") ? inDisabledCode(text, variableAround(file, paragraph)) : [];
    const inWords = mayHoldCredential(text) ? secretsWrittenIn(text).filter((one) => !isLesson(one, text)) : [];
    const isInCode = ({ start }: Credential): boolean => inCode.some((other) => other.start === start);
    return apart([...inWords, ...inCode]).map((credential) =>
      moved(isInCode(credential) ? credential : weighed(credential, text), paragraph.start),
    );
  }),
);

/** In a script or a template. Outside its comments, `format` and `example` are as likely a part of a command. */
export function isExampleInComment(credential: Credential, text: string): boolean {
  return STARTS_COMMENT.test(lineBefore(credential, text)) && isExample(credential, text);
}

/** A comment that sets a password to "password" shows how it is done. */
function isLesson(credential: Credential, text: string): boolean {
  const value = text.slice(credential.start, credential.end);
  const isNoun = credential.strength !== "certain" && /^[a-z]+$/.test(value) && PASSWORD_NOUN.test(value);
  return isNoun || isExample(credential, text);
}

/** Code that is commented out may have been applied. In prose, a stock password only shows what one looks like. */
function weighed(credential: Credential, text: string): Credential {
  const isStock = credential.strength === "likely" && isTextbookPassword(text.slice(credential.start, credential.end));
  return isStock ? { ...credential, strength: "faint" } : credential;
}

/** The words before it say so, and no issuer's format says otherwise. */
function isExample(credential: Credential, text: string): boolean {
  return credential.strength !== "certain" && INTRODUCES_EXAMPLE.test(lineBefore(credential, text));
}

function lineBefore({ start }: Span, text: string): string {
  const before = text.slice(Math.max(0, start - 200), start);
  return before.slice(before.lastIndexOf("\n") + 1);
}

/** Comments that only white space parts. */
function paragraphsOf(file: SourceFile): Span[] {
  if (file.syntax === "json") {
    const comments = file.text.includes('"//"') ? matchesIn(file.text, JSON_COMMENT) : [];
    return comments.map(({ 0: comment, index }) => ({ start: index, end: index + comment.length }));
  }
  const paragraphs: Span[] = [];
  for (const { start, end } of file.comments) {
    const last = paragraphs.at(-1);
    const continues = last !== undefined && file.text.slice(last.end, start).trim() === "";
    if (continues) paragraphs[paragraphs.length - 1] = { start: last.start, end };
    else paragraphs.push({ start, end });
  }
  return paragraphs;
}

/** The parser reads on after an error, so prose between the assignments does no harm. */
function inDisabledCode(text: string, variable: () => string | undefined): Credential[] {
  if (!SECRET_HINT.test(text) && !text.includes("default")) return [];
  const code = parseHcl("comment.hcl", text);
  return [...code.body.attributes, ...code.body.blocks]
    .flatMap((item) => candidatesOf(code, item))
    .flatMap(({ valuePosition }) => {
      const name = (valuePosition.name === "default" ? variable() : undefined) ?? valuePosition.name;
      const { expression } = valuePosition;
      if (expression.kind !== "string" || expression.form !== "quoted") return [];
      const isBareNoun = PASSWORD_NOUN.test(expression.value) && valuePosition.keyword !== "resource";
      return isBareNoun ? [] : judge(valuePosition, name, false, []);
    })
    .map(({ credential }) => ({ ...credential, start: credential.start + 1, end: credential.end - 1 }));
}

function variableAround({ body }: SourceFile, { start }: Span): () => string | undefined {
  return () => {
    const block = body.blocks.find((candidate) => candidate.start < start && start < candidate.end);
    return block?.type.text === "variable" ? block.labels[0]?.text : undefined;
  };
}
