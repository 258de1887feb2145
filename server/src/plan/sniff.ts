// Tells what a file is from its first bytes, whatever its name.
import { decode } from "../base/decode";
import { type JsonKind, kindOf } from "./json/kind";
import { jsonStart, OBJECT_START } from "./json/start";
import { looksLikePlanText } from "./text/detect";

export type FileKind = JsonKind | "plan-text" | "log" | "binary-plan" | "event-stream";

/** How much of a file `sniff` needs. */
export const HEAD_SIZE = 64 * 1024;

/** A zip's first header, which ends in the name of its first file. */
const BINARY_PLAN = /^PK[^]{28}tfplan/;
const EVENT = /^\{"@level":.{0,400}"@module":"(?:terraform|tofu)\.ui"/m;

/** A Markdown fence, or a line that opens a literal. JSON after one is an example or a test's data. */
const QUOTING = /^[ \t]*(?:```|~~~)|(?:[=([,`'"]|<<-?\w+)[ \t\r]*$/m;

export function sniff(head: Uint8Array): FileKind | undefined {
  const bytes = head.subarray(0, HEAD_SIZE);
  if (BINARY_PLAN.test(String.fromCharCode(...bytes.subarray(0, 36)))) return "binary-plan";
  const text = decode(bytes);
  if (isUnquoted(text, EVENT.exec(text)?.index)) return "event-stream";
  if (OBJECT_START.test(text) && !text.startsWith('{"@')) return sniffJson(text);
  const textKind = looksLikePlanText(text);
  if (textKind) return textKind;
  const start = jsonStart(text);
  return isUnquoted(text, start) ? sniffJson(text.slice(start)) : undefined;
}

function isUnquoted(text: string, start: number | undefined): boolean {
  return start !== undefined && !QUOTING.test(text.slice(0, start));
}

function sniffJson(text: string): JsonKind | undefined {
  if (!/"(?:format_version|resource_changes|lineage|provider_config)"/.test(text)) return undefined;
  const keys = new Set<string>();
  for (const key of outerKeys(text)) {
    const kind = kindOf(keys.add(key));
    if (kind) return kind;
  }
  // Large variables, or the code where a tool has sorted the keys, can fill the whole head.
  const hasVariables = ["format_version", "terraform_version", "variables"].every((key) => keys.has(key));
  return hasVariables || (keys.has("configuration") && text.includes('"provider_config_key"'))
    ? "plan-json"
    : undefined;
}

function* outerKeys(text: string): Generator<string> {
  let depth = 0;
  for (const [token, name, colon] of text.matchAll(/"([^"\\]*(?:\\[^][^"\\]*)*)"?(\s*:)?|[{}[\]]/g)) {
    if (name === undefined) depth += "{[".includes(token) ? 1 : -1;
    else if (colon && depth === 1) yield name;
    if (depth === 0) return;
  }
}
