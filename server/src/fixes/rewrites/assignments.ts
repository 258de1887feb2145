// A root variable's default serves every environment, and a line in the plan's var file only this one.
import { applyEdits, type Edit } from "../../base/edit";
import { contains } from "../../base/position";
import { nameOfVariable } from "../../eval/variable-files";
import type { Config } from "../../modules/config";
import { argumentOf } from "../../modules/module";
import { fit, indentAt, insert, lineEnding, readExpression, startsLine } from "../../syntax/edit/layout";
import { finish } from "../../syntax/edit/realign";
import { shift } from "../../syntax/edit/windows";
import { constantOf, writeEntry } from "../../syntax/edit/write";
import { parseHcl } from "../../syntax/parse";
import { textOf } from "../../syntax/query";
import type { SourceFile } from "../../syntax/syntax";
import type { Value } from "../../value/value";
import type { Rewrite } from "./rewrites";

/** Before each rewrite of a root variable's default, the same value as a new line in one of these var files. */
export function* withAssignments(
  rewrites: Iterable<Rewrite>,
  code: Config,
  variableFiles: () => readonly string[],
): Iterable<Rewrite> {
  for (const rewrite of rewrites) {
    const assignment = newDefaultIn(rewrite, code);
    for (const path of assignment ? variableFiles() : []) {
      const file = code.files.parse(path);
      const edits = file && assignment && addedTo(file, assignment);
      if (edits) yield { ...rewrite, file, target: file.body, edits };
    }
    yield rewrite;
  }
}

interface Assignment {
  readonly name: string;
  readonly value: Value;
}

function newDefaultIn({ file, trail, edits }: Rewrite, { root }: Config): Assignment | undefined {
  const variable = trail.findLast(({ kind }) => kind === "variable")?.declaration;
  const fallback = variable && root.module.find(variable.name) === variable && argumentOf(variable.sections, "default");
  if (!fallback || fallback.file !== file) return undefined;
  const old = fallback.attribute.value;
  // Those outside it only line up its neighbours.
  const own = edits.filter((edit) => edit.file === file.path && contains(old, edit));
  const written = applyEdits(
    textOf(file, old),
    own.map((edit) => shift(edit, -old.start)),
  );
  const expression =
    file.syntax === "json"
      ? parseHcl("new.tfvars.json", `{"value":${written}}`).body.attributes[0]?.value
      : readExpression(written);
  const value = expression && constantOf(expression);
  return own.length > 0 && value ? { name: nameOfVariable(variable), value } : undefined;
}

function addedTo(file: SourceFile, { name, value }: Assignment): Edit[] | undefined {
  const last = file.body.attributes.at(-1);
  if (!last) return undefined;
  if (file.syntax === "json") {
    const multiline = startsLine(file, last.start);
    const entry = (multiline ? ",\n" : ", ") + writeEntry(name, value, { dialect: "json", multiline });
    return finish(file, [insert(file, last.end, fit(file, entry, indentAt(file, last.start)))]);
  }
  const line = fit(file, writeEntry(name, value, { dialect: "native", multiline: value.kind === "object" }), "");
  return finish(file, [insert(file, file.text.trimEnd().length, lineEnding(file) + line)]);
}
