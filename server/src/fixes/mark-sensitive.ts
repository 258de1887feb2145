import type { Edit } from "../base/edit";
import { type Path, startsWith } from "../base/path";
import { text } from "../base/text";
import type { BlockInstance } from "../config/term";
import { indentAt, insert, isHeredoc, lineEnding, replace } from "../hcl/edit/layout";
import { finish } from "../hcl/edit/realign";
import { touches } from "../secrets/paths";
import { slotsOf } from "../secrets/slots";
import type { Taint } from "../secrets/taint";
import { isMarkedSensitive } from "../secrets/variables";
import type { BuiltFix, Fix } from "./fix";
import { markDeclaration, withSpreadMark } from "./mark-spread";

/** Marks the secret at its source where that works, since this ends its other leaks too. Else at this one place. */
export function markSensitive(block: BlockInstance, path: Path, taint?: Taint): Fix {
  return {
    kind: "mark-sensitive",
    build: () =>
      (taint && (taint.unmarking ? keepMark(block, taint) : markVariable(block, taint))) ?? markHere(block, path),
  };
}

function keepMark({ scope }: BlockInstance, { unmarking }: Taint): BuiltFix | undefined {
  const [argument] = unmarking?.expression.arguments ?? [];
  if (!unmarking || !argument || !unmarking.scope.module.isOwned || unmarking.file.syntax === "json") return undefined;
  const { file, expression: call } = unmarking;
  const name = { start: call.start, end: call.start + call.name.length };
  // Its parentheses stay around an argument that needs them, or has comments and line breaks beside it.
  const isBare =
    !["conditional", "operation"].includes(argument.kind) &&
    argument.start === name.end + 1 &&
    argument.end === call.end - 1;
  const spans = isBare
    ? [
        { start: call.start, end: argument.start },
        { start: argument.end, end: call.end },
      ]
    : [name];
  const removal = finish(
    file,
    spans.map((span) => replace(file, span, "")),
  );
  const edits = withSpreadMark(scope.module.config, removal, (other) => other.unmarking?.expression === call);
  return edits && { title: text`Remove ${"nonsensitive()"}, so that the value stays sensitive`, safety: "safe", edits };
}

function markVariable({ scope }: BlockInstance, { trail, input = [] }: Taint): BuiltFix | undefined {
  const { config } = scope.module;
  const variable = trail.findLast(
    ({ kind, file }) => kind === "variable" && !config.isDownloaded(file.path),
  )?.declaration;
  // Marking an object would hide its harmless parts as well.
  const isPart = input.length > 0 || trail.at(-1)?.kind === "member";
  if (!variable || isPart || isMarkedSensitive(variable)) return undefined;
  const passesVariable = (other: Taint): boolean =>
    !other.unmarking && other.trail.some((hop) => hop.declaration === variable);
  const edits = withSpreadMark(config, markDeclaration(variable), passesVariable);
  return edits && { title: text`Mark ${variable.name} as sensitive`, safety: "safe", edits };
}

function markHere(block: BlockInstance, path: Path): BuiltFix | undefined {
  const { declaration, scope } = block;
  if (declaration.block.type.text === "output") {
    const edits = markDeclaration(declaration);
    return edits && { title: text`Mark ${declaration.name} as sensitive`, safety: "safe", edits };
  }
  const isRead = ({ attribute, unmarking }: Taint): boolean =>
    !unmarking && attribute?.block.declaration === declaration && touches(attribute.path, path);
  const edits = withSpreadMark(scope.module.config, wrap(block, path), isRead);
  return edits && { title: text`Wrap the value in ${"sensitive()"}`, safety: "safe", edits };
}

/** With two insertions, so that no edit holds the value. */
function wrap({ declaration: { file, block } }: BlockInstance, path: Path): Edit[] | undefined {
  const related = slotsOf(block).filter((slot) => touches(slot.path, path));
  const exact = related.filter((slot) => startsWith(path, slot.path));
  const [value, ...others] = new Set((exact.length > 0 ? exact : related).map(({ whole }) => whole));
  if (!value || others.length > 0 || file.syntax === "json") return undefined;
  const closer = isHeredoc(value) ? `${lineEnding(file)}${indentAt(file, value.start)})` : ")";
  return finish(file, [insert(file, value.start, "sensitive("), insert(file, value.end, closer)]);
}
