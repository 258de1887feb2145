import { posix } from "node:path";
import ignore, { type Ignore } from "ignore";
import { onceFor } from "../base/query";
import type { CodeFiles } from "../modules/files";
import { gitEncryption } from "./git-attributes";
import type { Host } from "./host";
import { upwards } from "./paths";

/** The top of the repository that holds a folder. */
export function repositoryOf(folder: string, host: Host): string | undefined {
  return upwards(folder).find((above) => host.stat(posix.join(above, ".git")));
}

/** Only a `clear` file is one that `git add` would take as it is. */
export type GitStanding = "clear" | "ignored" | "encrypted";

/** By the `.gitignore` and `.gitattributes` files, inside a repository or not. */
export function gitStanding(files: CodeFiles, host: Host): (file: string) => GitStanding {
  const isEncrypted = gitEncryption(files);
  const rulesIn = onceFor((folder: string): Ignore | undefined => {
    const text = files.read(posix.join(folder, ".gitignore"));
    return text === undefined ? undefined : ignore({ ignorecase: false, allowRelativePaths: true }).add(text);
  });

  /** The nearest file with an opinion decides. */
  const isIgnored = (path: string, folders: readonly string[], suffix: string): boolean => {
    const opinions = folders.map((folder) => rulesIn(folder)?.test(posix.relative(folder, path) + suffix));
    return opinions.find((opinion) => opinion && (opinion.ignored || opinion.unignored))?.ignored ?? false;
  };

  return onceFor((file: string): GitStanding => {
    const top = repositoryOf(posix.dirname(file), host) ?? "/";
    if (isEncrypted(file, top)) return "encrypted";
    const steps = upwards(file).filter((path) => path.length >= top.length);
    // Nothing inside an ignored folder can be taken back.
    const isLeftOut = steps.some((path, index) => isIgnored(path, steps.slice(index + 1), index === 0 ? "" : "/"));
    return isLeftOut ? "ignored" : "clear";
  });
}
