import { readPlanDocument } from "../../../server/src/plan/read";
import { reveal } from "../../../server/src/value/secret";
import { show } from "../../../server/src/value/show";

export const read = (input: string | Uint8Array) =>
  readPlanDocument("/plan.json", [typeof input === "string" ? Buffer.from(input) : input]);

/** A plan with its keys in Terraform's order. */
export const planJson = (sections = {}) =>
  JSON.stringify({ format_version: "1.2", terraform_version: "1.15.5", planned_values: {}, ...sections });

export const entry = (address: string, actions: string, change = {}, rest = {}) => ({
  address,
  mode: address.startsWith("data.") ? "data" : "managed",
  ...rest,
  change: {
    actions: actions.split(","),
    before: {},
    after: {},
    after_unknown: {},
    before_sensitive: {},
    after_sensitive: {},
    ...change,
  },
});

export async function planOf(sections) {
  const document = await read(planJson(sections));
  if (document.problem) throw new Error(document.problem.message);
  return document.plans[0];
}

export const secretsOf = (document) =>
  document.secrets.map(({ address, path, value }) => `${[address, ...path].join(".")} = ${show(reveal(value))}`);

/** All that a document says, as plain data. Positions are left out on request, for inputs that are laid out anew. */
export function contents(document, { positions = true } = {}) {
  const open = (key, part) => {
    if (key === "range" && !positions) return undefined;
    return part instanceof Map ? [...part] : typeof part === "function" && positions ? part() : part;
  };
  return { ...JSON.parse(JSON.stringify(document, open)), secrets: secretsOf(document) };
}
