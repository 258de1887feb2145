// Code puts a text together from pieces, and the text around a piece may say that it is a credential.
import { matchesIn } from "../../base/matches";
import { oncePer } from "../../base/query";
import { pathsReadBy } from "../../eval/read-files";
import type { Site } from "../../eval/scope";
import type { Call, Expression, ObjectLiteral } from "../../syntax/syntax";
import { isNameOfCredential } from "../masked-names";
import { credentialsIn } from "../scan";
import { protectedPartsOf } from "./in-documents";

/** Written text, or what fills a gap in it. */
type Piece<Filler> = string | { readonly filler: Filler; readonly text?: string };

export interface Role {
  readonly name: string;
  /** False if the credential has more to it than this piece. */
  readonly isWhole: boolean;
}

/** Fills each gap. It passes for a key wherever one is expected, and is no credential by itself. */
const STAND_IN = "x7Kq2mZp9Lw4Rb8V";
const VERB = /%(?:%|[-+# \d.]*(?:\[(\d+)\])?[a-z])/gi;
/** Of one variable, which may pass through a function such as `jsonencode`. Any other has no name. */
const INTERPOLATION = /(?<!\$)\$\{(?:[~ ]*(?:\w+\()?([\w-]+)\)?[~ ]*|[^{}]{1,200})\}/g;

/** The operands of a template or a call that land where a credential stands. */
export function rolesIn(site: Site): Iterable<[Expression, Role]> {
  const { expression } = site;
  if (expression.kind !== "call") return rolesInText(expression);
  const [first, second, third] = expression.arguments;
  switch (expression.name) {
    case "bcrypt":
      return first ? [[first, { name: "password", isWhole: true }]] : [];
    case "base64encode":
      return first && isLogin(first) ? [[first, { name: "password", isWhole: false }]] : [];
    case "zipmap":
      return first?.kind === "tuple" && second?.kind === "tuple" ? rolesByKey(first.items, second.items) : [];
    case "replace": {
      const name = second?.kind === "string" ? second.value.replace(/^\W+|\W+$/g, "") : "";
      return third && isNameOfCredential(name) ? [[third, { name, isWhole: true }]] : [];
    }
    case "templatefile":
      return second?.kind === "object" ? rolesInTemplateFiles(site, second) : [];
    default:
      return rolesInText(expression);
  }
}

const rolesInText = oncePer((expression: Expression) => rolesAmong(piecesOf(expression)));

/** As HTTP and registries take one. */
function isLogin(expression: Expression): boolean {
  const text = expression.kind === "string" ? expression.value : piecesOf(expression).map(textOf).join("");
  return /^[\w.@$-]{1,64}:[^\s/]\S{0,255}$/.test(text);
}

function rolesByKey(keys: readonly Expression[], values: readonly Expression[]): [Expression, Role][] {
  return values.flatMap((value, index): [Expression, Role][] => {
    const key = keys[index];
    return key?.kind === "string" && isNameOfCredential(key.value) ? [[value, { name: key.value, isWhole: true }]] : [];
  });
}

function rolesInTemplateFiles(call: Site, { entries }: ObjectLiteral): [Expression, Role][] {
  const { files } = call.scope.module.config;
  return pathsReadBy(call).flatMap((path) => {
    const roles = rolesAmong(split(files.readAsset?.(path) ?? "", INTERPOLATION, ([, name]) => ({ filler: name })));
    return entries.flatMap(({ key, value }): [Expression, Role][] => {
      const role = key.kind === "string" ? roles.get(key.value) : undefined;
      return role ? [[value, role]] : [];
    });
  });
}

function piecesOf(expression: Expression): Piece<Expression>[] {
  if (expression.kind === "template")
    return expression.parts.map((part) => (part.kind === "string" && part.form === "text" ? part.value : gap(part)));
  return expression.kind === "call" ? piecesOfCall(expression) : [];
}

function piecesOfCall({ name, arguments: [first, ...rest] }: Call): Piece<Expression>[] {
  if (first?.kind !== "string") return [];
  if (name === "join" && rest[0]?.kind === "tuple")
    return rest[0].items.flatMap((item, index) => [
      index === 0 ? "" : first.value,
      item.kind === "string" ? { filler: item, text: item.value } : gap(item),
    ]);
  if (name !== "format" && name !== "formatlist") return [];
  let next = 0;
  return split(first.value, VERB, ([verb, position]) => {
    if (verb === "%%") return "%";
    next = position === undefined ? next + 1 : Number(position);
    const operand = rest[next - 1];
    return operand ? gap(operand) : verb;
  });
}

function gap(filler: Expression): Piece<Expression> {
  return { filler };
}

function split<Filler>(text: string, gaps: RegExp, fill: (match: RegExpExecArray) => Piece<Filler>): Piece<Filler>[] {
  let copied = 0;
  const pieces = matchesIn(text, gaps).flatMap((match) => {
    const before = text.slice(copied, match.index);
    copied = match.index + match[0].length;
    return [before, fill(match)];
  });
  return [...pieces, text.slice(copied)];
}

function textOf(piece: Piece<unknown>): string {
  return typeof piece === "string" ? piece : (piece.text ?? STAND_IN);
}

function rolesAmong<Filler>(pieces: readonly Piece<Filler>[]): Map<Filler, Role> {
  const roles = new Map<Filler, Role>();
  if (pieces.length < 2) return roles;
  const sketch = pieces.map(textOf).join("");
  const credentials = [...credentialsIn(sketch), ...protectedPartsOf(sketch)].sort(
    (one, other) => one.start - other.start || one.end - other.end,
  );
  let [end, next] = [0, 0];
  for (const piece of pieces) {
    const start = end;
    end += textOf(piece).length;
    while ((credentials[next]?.end ?? Infinity) < end) next++;
    const around = credentials[next];
    if (typeof piece === "string" || !around || around.start > start) continue;
    roles.set(piece.filler, { name: around.name ?? "password", isWhole: around.start === start && around.end === end });
  }
  return roles;
}
