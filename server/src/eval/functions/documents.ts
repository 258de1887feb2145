// The functions that decode a document.
import { documentOf } from "../../syntax/documents/cache";
import type { DocumentSyntax } from "../../syntax/documents/document";
import type { Call } from "../../syntax/syntax";
import { fileBehind, readFrom, valueOfDocument } from "../documents";
import {
  ERROR,
  type Evaluated,
  fresh,
  makeObject,
  makeTuple,
  makeUnknown,
  UNTRACED,
  withMarks,
  withOrigin,
} from "../evaluated";
import { select, undecided, unknownFrom } from "../members";
import type { Site } from "../scope";
import { STRING } from "../types";
import type { Definition, Library } from "./definition";
import { isCaught, refusal } from "./refusal";

export const DOCUMENTS: Library = { jsondecode: decoding("json-data"), yamldecode: decoding("yaml") };

/** Parsing so many characters takes about as long as evaluating one expression. */
const CHARACTERS_PER_STEP = 4;

function decoding(syntax: DocumentSyntax): Definition {
  return { parameters: [STRING], needs: "nothing", apply: ([text = ERROR], site) => decoded(text, syntax, site) };
}

function decoded(text: Evaluated, syntax: DocumentSyntax, site: Site<Call>): Evaluated {
  const { data, origin } = text;
  if (origin.kind === "undecided" && origin.options.some(fileBehind)) {
    const options = origin.options.map((option) => decoded(option, syntax, site));
    return readFrom(text, undecided(options, origin.by));
  }
  if (data.kind !== "string") return fieldsOf(text, site);
  const file = fileBehind(text);
  if (!file && !site.scope.budget.afford(data.value.length / CHARACTERS_PER_STEP)) return UNTRACED;
  if (syntax === "json-data" && data.value.startsWith("\uFEFF") && isCaught(site)) return ERROR;

  const document = documentOf(file?.path ?? "", file?.text ?? data.value, syntax);
  const value = valueOfDocument(document, site.scope);
  if (!value) return document.isRefused ? refusal(site, [text]) : unknownFrom({ site, from: [text] });
  if (file) return readFrom(text, value);
  return withMarks(withOrigin(withoutHistory(value), { kind: "derived", site, from: [text] }), text.marks);
}

/** No file holds a text that the code has put together, so its parts count as worked out from it. */
function withoutHistory({ data, origin }: Evaluated): Evaluated {
  if (origin.kind === "untraced") return UNTRACED;
  if ("items" in data) return makeTuple(data.items.map(withoutHistory));
  if (!("entries" in data)) return fresh(data);
  return makeObject(new Map([...data.entries].map(([key, member]) => [key, withoutHistory(member)])));
}

/** A field of an unknown text is named as a part of that text, as in `secret_string.password`. */
function fieldsOf(text: Evaluated, site: Site): Evaluated {
  const unknown = makeUnknown({ part: (selector) => fieldsOf(select(text, selector), site) }, [text]);
  return withMarks(unknownFrom({ site, from: [text] }, unknown), text.marks);
}
