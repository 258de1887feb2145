import type { Edit } from "../base/edit";
import { type Path, startsWith } from "../base/path";
import { text } from "../base/text";
import { touches } from "../detect/flows/paths";
import { valuePositionsOf } from "../detect/written/value-positions";
import type { Source } from "../eval/sources";
import type { BlockInstance } from "../modules/instances";
import { isMarkedSensitive } from "../modules/sensitive";
import { indentAt, insert, isHeredoc, lineEnding, replace } from "../syntax/edit/layout";
import { finish } from "../syntax/edit/realign";
import type { Expression, SourceFile } from "../syntax/syntax";
import type { BuiltFix, Fix, Withheld } from "./fix";
import { markDeclaration, withSpreadMark } from "./mark-spread";
import type { Surroundings } from "./surroundings";

/** Marks the secret at its source where that works, since this ends its other leaks too. Else at this one place. */
export function markSensitive(block: BlockInstance, path: Path, source?: Source): Fix {
  return {
    kind: "mark-sensitive",
    build(surroundings) {
      const atSource = source && (source.unmarking ? keepMark : markVariable)(block, source, surroundings);
      return atSource && !("withheld" in atSource) ? atSource : (markHere(block, path, surroundings) ?? atSource);
    },
  };
}

function keepMark(
  { module }: BlockInstance,
  { unmarking }: Source,
  surroundings: Surroundings,
): BuiltFix | Withheld | undefined {
  const call = unmarking?.expression;
  if (!unmarking?.scope.module.isOwned || call?.kind !== "call") return undefined;
  const { file } = unmarking.scope;
  const [argument] = call.arguments;
  if (!argument || file.syntax === "json") return undefined;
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
  const edits = finish(
    file,
    spans.map((span) => replace(file, span, "")),
  );
  const { config } = module;
  const title = text`Remove ${"nonsensitive()"}, so that the value stays sensitive`;
  // The mark that stays on may be a provider's, which the code doesn't show.
  const marking = { edits: [replace(file, name, "sensitive")] };
  return edits && withSpreadMark(config, { title, preference: "preferred", edits }, surroundings, marking);
}

function markVariable(
  { module }: BlockInstance,
  source: Source,
  surroundings: Surroundings,
): BuiltFix | Withheld | undefined {
  const { trail } = source;
  const { config } = module;
  const variable = trail.findLast(
    ({ kind, file }) => kind === "variable" && !config.isDownloaded(file.path),
  )?.declaration;
  // Marking an object would hide its harmless parts as well.
  const isPart = (source.kind === "input" && source.path.length > 0) || trail.at(-1)?.kind === "member";
  if (!variable || isPart || isMarkedSensitive(variable)) return undefined;
  const edits = markDeclaration(variable);
  const title = text`Mark ${variable.name} as sensitive`;
  return edits && withSpreadMark(config, { title, preference: "preferred", edits }, surroundings);
}

function markHere(block: BlockInstance, path: Path, surroundings: Surroundings): BuiltFix | Withheld | undefined {
  const { declaration, module } = block;
  const { config } = module;
  if (declaration.block.type.text === "output") {
    const edits = markDeclaration(declaration);
    const fix: BuiltFix | undefined = edits && {
      title: text`Mark ${declaration.name} as sensitive`,
      preference: "preferred",
      edits,
    };
    return fix && withSpreadMark(config, fix, surroundings);
  }
  const { file } = declaration;
  const value = expressionAt(block, path);
  const edits = value && wrap(file, value);
  return (
    edits &&
    withSpreadMark(
      config,
      { title: text`Wrap the value in ${"sensitive()"}`, preference: "preferred", edits },
      surroundings,
    )
  );
}

function expressionAt({ declaration: { file, block } }: BlockInstance, path: Path): Expression | undefined {
  const related = valuePositionsOf(block).filter((valuePosition) => touches(valuePosition.path, path));
  const exact = related.filter((valuePosition) => startsWith(path, valuePosition.path));
  const [value, ...others] = new Set((exact.length > 0 ? exact : related).map(({ whole }) => whole));
  return others.length > 0 || file.syntax === "json" ? undefined : value;
}

/** With two insertions, so that no edit holds the value. */
function wrap(file: SourceFile, value: Expression): Edit[] | undefined {
  const closer = isHeredoc(value) ? `${lineEnding(file)}${indentAt(file, value.start)})` : ")";
  return finish(file, [insert(file, value.start, "sensitive("), insert(file, value.end, closer)]);
}
