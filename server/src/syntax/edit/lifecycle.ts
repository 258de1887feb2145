// Edits to a resource's `lifecycle` block, in either syntax. The block is added if there is none.
import type { Edit } from "../../base/edit";
import { startsWith, type Path } from "../../base/path";
import { attributeOf, blocksOf, textOf, traversalOf } from "../query";
import type { Block, Expression, SourceFile } from "../syntax";
import { appendNestedBlock, setArgument } from "./body";
import { appendProperty, itemsOf } from "./json";
import { isMultiline, readExpression, replace } from "./layout";
import { finish } from "./realign";
import { append } from "./splice";

export function setLifecycleArgument(
  file: SourceFile,
  resource: Block,
  name: string,
  expressionText: string,
): Edit[] | undefined {
  const [lifecycle, twin] = blocksOf(resource.body, "lifecycle");
  const expression = readExpression(expressionText);
  if (twin || !expression || attributeOf(resource.body, "lifecycle")) return undefined;
  if (file.syntax === "json") {
    return finish(file, setInJson(file, resource, lifecycle, name, toJson(expression, expressionText)));
  }
  if (lifecycle) return setArgument(file, lifecycle, name, expressionText);
  return appendNestedBlock(file, resource, `lifecycle {\n  ${name} = ${expressionText.replaceAll("\n", "\n  ")}\n}`);
}

/** Leaves out the entries that the list already covers. Undefined if that is all of them. */
export function addIgnoredChanges(file: SourceFile, resource: Block, entries: readonly string[]): Edit[] | undefined {
  const lists = blocksOf(resource.body, "lifecycle")
    .flatMap(({ body }) => body.attributes)
    .filter(({ name }) => name.text === "ignore_changes");
  const list = lists[0]?.value;
  if (lists.length > 1 || (list && list.kind !== "tuple")) return undefined;
  const covered = list?.items.map(pathOf) ?? [];
  const added = [...new Set(entries)].filter((entry) => {
    const path = pathOf(readExpression(entry));
    return !covered.some((prefix) => prefix && path && startsWith(path, prefix));
  });
  if (added.length === 0) return undefined;
  if (!list) return setLifecycleArgument(file, resource, "ignore_changes", `[${added.join(", ")}]`);
  // Terraform 0.11 takes only quoted entries.
  const usesQuotes = list.items.length > 0 && list.items.every((item) => textOf(file, item).startsWith('"'));
  const write = (entry: string): string =>
    file.syntax === "json" || (usesQuotes && !entry.includes("[")) ? JSON.stringify(entry) : entry;
  const items = itemsOf(file, list);
  return items && finish(file, append(file, list, items, added.map(write)));
}

/** The path that an entry ignores. Terraform takes `tags.a` and `tags["a"]` for the same. */
function pathOf(entry: Expression | undefined): Path | undefined {
  if (entry?.kind !== "string") return entry && traversalOf(entry);
  return entry.value === "*" ? [] : pathOf(readExpression(entry.value));
}

/** In JSON syntax, a lifecycle argument's references and keywords are plain strings. */
function toJson(expression: Expression, code: string): string {
  if (expression.kind === "tuple") return `[${expression.items.map((item) => toJson(item, code)).join(", ")}]`;
  return expression.kind === "bool" ? expression.text : JSON.stringify(code.slice(expression.start, expression.end));
}

function setInJson(
  file: SourceFile,
  resource: Block,
  lifecycle: Block | undefined,
  name: string,
  json: string,
): Edit[] | undefined {
  const property = `"${name}": ${json}`;
  if (!lifecycle) {
    const object = isMultiline(file, resource.body) ? `{\n  ${property}\n}` : `{ ${property} }`;
    return appendProperty(file, resource.body, `"lifecycle": ${object}`);
  }
  const existing = attributeOf(lifecycle.body, name);
  if (!existing) return appendProperty(file, lifecycle.body, property);
  return existing.value.kind === "bool" ? [replace(file, existing.value, json)] : undefined;
}
