import { text } from "../base/text";
import type { Shapes } from "../diff/shapes";
import type { IgnoreEntry } from "../modules/lifecycle";
import { replaceExpression } from "../syntax/edit/body";
import type { Fix } from "./fix";

/** Rewrites an `ignore_changes` entry so that its map keys are in brackets, where they take effect. */
export function bracketKeys({ file, expression, path }: IgnoreEntry, shapes: Shapes): Fix {
  return {
    kind: "ignore-changes",
    build() {
      const entry = shapes.format(path);
      const edits = replaceExpression(file, expression, entry);
      return (
        edits && { title: text`Write it as ${entry} (Terraform stops managing it)`, preference: "preferred", edits }
      );
    },
  };
}
