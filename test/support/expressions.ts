import { evaluateIn } from "../../server/src/eval/evaluate";
import { Config } from "../../server/src/modules/config";
import { parseHcl } from "../../server/src/syntax/parse";
import { type Files, memoryFiles, ROOT } from "./engine";

/** Evaluates an expression in a root module of its own, with a budget of its own. */
export function evaluated(text: string, files: Files = {}) {
  const file = parseHcl(`${ROOT}/expression.tfvars`, `value = ${text}\n`);
  if (file.errors.length > 0) throw new Error(`This doesn't parse: ${text}`);
  return evaluateIn(new Config(ROOT, memoryFiles(files)).root, file, file.body.attributes[0].value);
}
