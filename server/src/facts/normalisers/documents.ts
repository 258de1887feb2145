// JSON inside a string.
import { type Node, type ParseError, parseTree } from "jsonc-parser";
import { lastName } from "../../base/path";
import { wordsMatcher } from "../attribute-roles";
import { byForm, type Normaliser, type Site } from "./normaliser";

export interface Reading {
  /** In an access policy, one value means the same as a list of it. */
  readonly policyShapes?: boolean;
  /** Whether the order has no meaning in the list under these keys. `isPolicySet` is true inside a policy's statements. */
  readonly isUnordered?: (keys: readonly string[], isPolicySet: boolean) => boolean;
}

const POLICY_SETS = /^(Statement|(Not)?(Action|Resource|Principal)|Condition)$/;

/** One text for all layouts of a JSON object or array. Numbers keep their digits, which `JSON.parse` would round. */
export function jsonForm(text: string, reading: Reading = {}): string | undefined {
  if (!/^\s*[[{]/.test(text) || isTooDeep(text)) return undefined;
  const errors: ParseError[] = [];
  const root = parseTree(text, errors, { disallowComments: true });
  if (!root || errors.length > 0 || repeatsKey(root)) return undefined;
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
    if (reading.isUnordered?.(keys, isPolicySet)) items.sort();
    return reading.policyShapes && isPolicySet && items.length === 1 ? items.join() : `[${items.join()}]`;
  };
  return formOf(root, []);
}

/** Parsers disagree on which of two values counts, so such a document has no one meaning. */
function repeatsKey({ type, children = [] }: Node): boolean {
  const keys = type === "object" ? children.map((property) => property.children?.[0]?.value as unknown) : [];
  return new Set(keys).size < keys.length || children.some(repeatsKey);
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

/** The content of a file, a script or a parameter is stored byte for byte, so its layout is the author's. */
const isStoredAsIs = wordsMatcher(
  "content user_data custom_data script source data value secret_string input trigger keeper tag label annotation",
);

export function isParsedByApi({ path, isNormalised, isUserData }: Site): boolean {
  if (isUserData) return isNormalised;
  return (
    isNormalised || !(isStoredAsIs(lastName(path)) || isStoredAsIs(String(path[0]))) || /json|yaml/.test(lastName(path))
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
