// The functions that read files and the documents in them.
import { ERROR, type Evaluated, makeUnknown, UNKNOWN, withMarks } from "../evaluated";
import { select, unknownFrom } from "../members";
import type { Site } from "../scope";
import { STRING } from "../types";
import type { Definition, Library } from "./definition";

const decoding: Definition = {
  parameters: [STRING],
  needs: "nothing",
  apply: ([text = ERROR], site) =>
    text.data.kind === "unknown" ? fieldsOf(text, site) : withMarks(UNKNOWN, text.marks),
};

export const DOCUMENTS: Library = { jsondecode: decoding, yamldecode: decoding };

/** A field of an unknown text is named as a part of that text, as in `secret_string.password`. */
function fieldsOf(text: Evaluated, site: Site): Evaluated {
  const unknown = makeUnknown({ part: (selector) => fieldsOf(select(text, selector), site) }, [text]);
  return withMarks(unknownFrom({ site, from: [text] }, unknown), text.marks);
}
