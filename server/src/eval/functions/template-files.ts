// The functions that render a template which isn't part of the code.
import { isIdentifier } from "../../base/path";
import { oncePer } from "../../base/query";
import { documentOf } from "../../syntax/documents/cache";
import { traversalOf, walk } from "../../syntax/query";
import type { Call, Expression } from "../../syntax/syntax";
import { convert } from "../convert";
import { fileBehind, readFrom } from "../documents";
import { ERROR, type Evaluated, fresh, isError, marksIn, SENSITIVE, UNKNOWN, withMarks } from "../evaluated";
import { select, unknownFrom } from "../members";
import type { Site } from "../scope";
import { ANY, STRING } from "../types";
import { type Library, textOf } from "./definition";
import { fromFile } from "./files";

export const TEMPLATE_FILES: Library = {
  templatefile: {
    parameters: [STRING, ANY],
    needs: "nothing",
    apply([name = ERROR, variables = ERROR], site) {
      const render = (text: Evaluated): Evaluated =>
        (fileBehind(text) && rendered(text, variables, site)) ?? unknownFrom({ site, from: [text, variables] });
      return fromFile(name, site, render) ?? unknownFrom({ site, from: [name, variables] });
    },
  },
  templatestring: {
    parameters: [STRING, ANY],
    needs: "nothing",
    apply([text = ERROR, variables = ERROR], site) {
      const result = text.data.kind === "string" && takesReference(site) ? rendered(text, variables, site) : undefined;
      const string = result ? convert(result, STRING) : UNKNOWN;
      if (isError(string) || (result && fileBehind(text))) return string;
      // No file holds this template, so the result counts as worked out from its text.
      const isKnown = string.data.kind === "string";
      return isKnown ? withMarks(fresh(string.data), string.marks) : unknownFrom({ site, from: [text, variables] });
    },
  },
};

/** Undefined where it isn't sure. Terraform and OpenTofu differ on a template that renders another. */
function rendered(text: Evaluated, variables: Evaluated, site: Site<Call>): Evaluated | undefined {
  const { data } = variables;
  if (!("entries" in data) && data.kind !== "unknown") return ERROR;
  const file = fileBehind(text);
  const template = documentOf(file?.path ?? "", file?.text ?? textOf(text), "template");
  const { root } = template;
  if (!root || site.scope.file.syntax === "template") return undefined;
  if ("entries" in data && !fits(data.entries, root)) return undefined;
  const result = site.scope.within(template, (name) => select(variables, name)).evaluate(root);
  if (isError(result) || result.data.kind === "null") return undefined;
  // Terraform marks the result even for a variable that the template doesn't read.
  return withMarks(readFrom(text, result), marksIn(variables) & SENSITIVE);
}

/** Terraform wants each variable, even one in a branch that isn't taken. */
function fits(variables: ReadonlyMap<string, unknown>, template: Expression): boolean {
  return [...variables.keys()].every(isIdentifier) && variablesOf(template).every((name) => variables.has(name));
}

const variablesOf = oncePer((template: Expression): string[] => {
  const all = walk(template);
  const ofLoops = new Set(all.flatMap((one) => (one.kind === "for" ? [one.keyName, one.valueName] : [])));
  return all.flatMap((one) => (one.kind === "variable" && !ofLoops.has(one.name) ? one.name : []));
});

/** Terraform refuses a template that is written in place, and OpenTofu doesn't. */
function takesReference({ expression }: Site<Call>): boolean {
  const [template] = expression.arguments;
  return template?.kind === "get" || template?.kind === "index" || (!!template && !!traversalOf(template));
}
