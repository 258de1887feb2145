import { posix } from "node:path";
import { fileName } from "../base/names";
import { text } from "../base/text";
import type { CodeFiles } from "../modules/files";
import type { Fix } from "./fix";

/**
 * In the `.gitignore` of the file's own folder, whose last line outranks every other rule. `isInput` says that
 * Terraform reads the file, as it does variables and state.
 */
export function gitignore(path: string, files: CodeFiles, { isInput }: { isInput: boolean }): Fix {
  return {
    kind: "gitignore",
    build: () => {
      const file = posix.join(posix.dirname(path), ".gitignore");
      const name = fileName(posix.dirname(path), path);
      if (/[\r\n]/.test(name)) return undefined;
      const content = files.read(file) ?? "";
      const ending = content.includes("\r\n") ? "\r\n" : "\n";
      const gap = content === "" || content.endsWith("\n") ? "" : ending;
      const newText = `${gap}/${name.replace(/[\\*?[\]]| $/g, "\\$&")}${ending}`;
      const edits = [{ file, start: content.length, end: content.length, newText }];
      const caution = isInput
        ? text`Other checkouts would lack a file that Terraform reads, so share it another way first.`
        : undefined;
      return { title: text`Add ${name} to ${".gitignore"}`, preference: "preferred", edits, caution };
    },
  };
}
