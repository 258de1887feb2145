// YAML inside a string.
import { type Document, isScalar, parseAllDocuments, type Scalar, visit } from "yaml";
import { isDescriptive } from "../attribute-roles";
import { isParsedByApi } from "./documents";
import { byForm, type Normaliser } from "./normaliser";

/** Text to YAML 1.1, and a number to YAML 1.2. */
const NEWER_NUMBER = /^(0o[0-7]+|[-+]?(\.\d+|\d+(\.\d*)?)([eE][-+]?\d+)?)$/;

/** One text for all layouts. Text that is only a scalar doesn't count as YAML. */
function yamlForm(text: string): string | undefined {
  // What starts with `#!` or `#cloud-config` is run, and its comments count.
  if (!/^[\s-]*["']?[\w./-]+["']?:(\s|$)/m.test(text) || /^#(!|cloud-)/.test(text)) return undefined;
  const documents = parseAllDocuments(text, { version: "1.1", logLevel: "silent" });
  if (documents.some(({ errors, warnings }) => errors.length + warnings.length > 0)) return undefined;
  const sorted = (_: string, part: unknown): unknown =>
    part instanceof Map
      ? { map: [...(part as Map<unknown, unknown>)].sort(([a], [b]) => (String(a) < String(b) ? -1 : 1)) }
      : part;
  try {
    if (!documents.every(spellOutScalars)) return undefined;
    const contents = documents.map((document) => document.toJS({ mapAsMap: true }) as unknown);
    return contents.every((content) => typeof content === "object" || content === "null")
      ? JSON.stringify(contents, sorted)
      : undefined;
  } catch {
    // Aliases that are circular, or too many.
    return undefined;
  }
}

/** Puts each scalar's form in place of its value. False for a document with a tag, which can mean anything. */
function spellOutScalars(document: Document): boolean {
  let hasTag = false;
  visit(document, {
    Value(_, node) {
      hasTag ||= node.tag !== undefined;
      // The merge key is a symbol.
      if (isScalar(node) && typeof node.value !== "symbol") node.value = scalarForm(node);
    },
  });
  return !hasTag;
}

/**
 * Readers disagree on what `3.10`, `010`, `yes` or a date is, and many take it as the text that it is written in. So
 * a bare scalar that any of them may not take as text is the same only as itself.
 */
function scalarForm({ type, value, source = "" }: Scalar): string {
  if (value === null) return "null";
  const isText = typeof value === "string" && (type !== "PLAIN" || !NEWER_NUMBER.test(source));
  return isText ? `text ${value}` : `bare ${/^(true|false)$/i.test(source) ? source.toLowerCase() : source}`;
}

export const yamlLayout: Normaliser = {
  difference: "the layout of the YAML",
  appliesTo: (site) => isParsedByApi(site) && !isDescriptive(site.path),
  // One line of prose with a colon in it is YAML too.
  isSame: (remote, planned, site) =>
    [remote, planned].some((text) => /\n./.test(text)) && byForm(yamlForm)(remote, planned, site),
};
