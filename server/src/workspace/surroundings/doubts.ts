// A plan records a variable's value, and not the file that gave it.
import { type Text, text } from "../../base/text";
import { evaluateIn } from "../../eval/evaluate";
import { toValue } from "../../eval/plain";
import { assignmentIn } from "../../eval/variable-files";
import { isVariablesFile } from "../../modules/files";
import type { Argument } from "../../modules/module";
import { asString } from "../../value/value";
import type { Site } from "./site";

export function doubtAbout(site: Site, name: string, path: string): Text | undefined {
  const { root } = site.code();
  const files = site.variableFiles();
  const variable = root.module.find(name);
  if (!variable) return undefined;
  const locked = site.lockedFiles().find(isVariablesFile);
  if (locked) return text`git-crypt has locked ${site.nameOf(locked)}, which may set ${variable.name} too`;
  const own = files.named.find((file) => file.path === path);
  if (own && (files.contradicts(own) || !files.isNeeded(own))) {
    return text`the plan's variables don't show that it was made with ${site.nameOf(path)} as it is now`;
  }
  const scalar = (argument?: Argument): string | undefined =>
    argument && asString(toValue(evaluateIn(root, argument.file, argument.attribute.value)));
  const usual = scalar(files.usualSource(variable));
  const competitor = files.named.find((file) => {
    const given = file === own || files.isUnused(file) ? undefined : assignmentIn(file, variable);
    // Plan text has no variables, but it shows the one value that is edited.
    return given && (site.plan?.plan.form === "json" || usual === undefined || usual === scalar(given));
  });
  return competitor && text`${site.nameOf(competitor.path)} sets ${variable.name} too`;
}
