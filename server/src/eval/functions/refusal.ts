import { contains } from "../../base/position";
import { oncePer } from "../../base/query";
import { isDocument } from "../../syntax/documents/document";
import { expressionsIn, walk } from "../../syntax/query";
import type { Block, Expression } from "../../syntax/syntax";
import { ERROR, type Evaluated } from "../evaluated";
import { unknownFrom } from "../members";
import type { Site } from "../scope";

/**
 * For a file that is missing or broken. Outside `try` and `can`, Terraform makes no plan with such a file. So it is
 * half-typed, or is made by a build, and its value is unknown: an error would take all that stands beside it along.
 */
export function refusal(site: Site, from: readonly Evaluated[]): Evaluated {
  return isCaught(site) ? ERROR : unknownFrom({ site, from });
}

export function isCaught({ expression, scope: { file } }: Site): boolean {
  const block = file.body.blocks.find((one) => contains(one, expression));
  const roots = isDocument(file) ? [file.root ?? expression] : file.body.attributes.map(({ value }) => value);
  return (block ? catchesIn(block) : catchesAmong(roots)).some((call) => contains(call, expression));
}

const catchesIn = oncePer(({ body }: Block) => catchesAmong(expressionsIn(body)));

function catchesAmong(roots: readonly Expression[]): Expression[] {
  return roots.flatMap((root) => walk(root)).filter((one) => one.kind === "call" && /^(?:try|can)$/.test(one.name));
}
