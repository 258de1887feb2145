// JSON and YAML inside a string.
import { type Node, type ParseError, parseTree } from "jsonc-parser";
import { parseAllDocuments } from "yaml";
import { lastName } from "../../base/path";
import { isDescriptive, orderIsFree, wordsMatcher } from "../attribute-roles";
import { byForm, type Normaliser, type Site } from "./normaliser";

export interface Reading {
  /** In an access policy, one value means the same as a list of it. */
  readonly policyShapes?: boolean;
  readonly anyOrder?: boolean;
}

const POLICY_SETS = /^(Statement|(Not)?(Action|Resource|Principal)|Condition)$/;

/** One text for all layouts of a JSON object or array. Numbers keep their digits, which `JSON.parse` would round. */
export function jsonForm(text: string, reading: Reading = {}): string | undefined {
  if (!/^\s*[[{]/.test(text) || isTooDeep(text)) return undefined;
  const errors: ParseError[] = [];
  const root = parseTree(text, errors, { disallowComments: true });
  if (!root || errors.length > 0) return undefined;
  const isPolicy = root.children?.some((property) => property.children?.[0]?.value === "Statement") === true;

  const formOf = (node: Node, keys: readonly string[]): string => {
    const isPolicySet = isPolicy && keys.some((key) => POLICY_SETS.test(key));
    if (node.type === "object") {
      const entries = (node.children ?? []).flatMap(({ children: [key, value] = [] }) =>
        key && value ? [`${JSON.stringify(key.value)}:${formOf(value, [...keys, String(key.value)])}`] : [],
      );
      return `{${entries.sort().join()}}`;
    }
    if (node.type === "number") return text.slice(node.offset, node.offset + node.length).replace(/\.0+$/, "");
    if (node.type !== "array") return JSON.stringify(node.value);
    const items = (node.children ?? []).map((item) => formOf(item, keys));
    if (reading.anyOrder && (isPolicySet || orderIsFree(keys))) items.sort();
    return reading.policyShapes && isPolicySet && items.length === 1 ? items.join() : `[${items.join()}]`;
  };
  return formOf(root, []);
}

const DEEPEST = 200;

function isTooDeep(text: string): boolean {
  let depth = 0;
  let deepest = 0;
  for (const [bracket] of text.matchAll(/[[\]{}]/g)) {
    depth = Math.max(0, depth + ("[{".includes(bracket) ? 1 : -1));
    deepest = Math.max(deepest, depth);
  }
  return deepest > DEEPEST;
}

/** As YAML 1.1 reads it, in which `yes` and `"yes"` differ. Text that is only a scalar doesn't count as YAML. */
function yamlForm(text: string): string | undefined {
  // What starts with `#!` or `#cloud-config` is run, and its comments count.
  if (!/^[\s-]*["']?[\w./-]+["']?:(\s|$)/m.test(text) || /^#(!|cloud-)/.test(text)) return undefined;
  const sorted = (_: string, part: unknown): unknown => {
    if (typeof part === "bigint") return { integer: String(part) };
    return part instanceof Map
      ? { map: [...(part as Map<unknown, unknown>)].sort(([a], [b]) => (String(a) < String(b) ? -1 : 1)) }
      : part;
  };
  const documents = parseAllDocuments(text, { version: "1.1", intAsBigInt: true, logLevel: "silent" });
  if (documents.some(({ errors, warnings }) => errors.length + warnings.length > 0)) return undefined;
  try {
    const contents = documents.map((document) => document.toJS({ mapAsMap: true }) as unknown);
    return contents.every((content) => typeof content === "object") ? JSON.stringify(contents, sorted) : undefined;
  } catch {
    // Aliases that are circular, or too many.
    return undefined;
  }
}

/** The content of a file, a script or a parameter is stored byte for byte, so its layout is the author's. */
const isStoredAsIs = wordsMatcher(
  "content user_data custom_data script source data value secret_string input trigger keeper tag label annotation",
);

function isParsedByApi({ path, isRespelled, isUserData }: Site): boolean {
  if (isUserData) return isRespelled;
  return (
    isRespelled || !(isStoredAsIs(lastName(path)) || isStoredAsIs(String(path[0]))) || /json|yaml/.test(lastName(path))
  );
}

export const jsonLayout: Normaliser = {
  difference: "the layout of the JSON",
  appliesTo: isParsedByApi,
  isSame: byForm((text) => jsonForm(text)),
};

export const policyShape: Normaliser = {
  difference: "the shape of the policy, where one value means the same as a list of it",
  appliesTo: isParsedByApi,
  isSame: byForm((text) => jsonForm(text, { policyShapes: true })),
};

export const yamlLayout: Normaliser = {
  difference: "the layout of the YAML",
  appliesTo: (site) => isParsedByApi(site) && !isDescriptive(site.path),
  // One line of prose with a colon in it is YAML too.
  isSame: (remote, planned, site) =>
    [remote, planned].some((text) => /\n./.test(text)) && byForm(yamlForm)(remote, planned, site),
};
