// Writes what `terraform show -no-color` would.
import { isNested, json, widest } from "./objects.mjs";
import { addressOf, localAddress } from "./resources.mjs";

const LEGEND = `
Terraform used the selected providers to generate the following execution
plan. Resource actions are indicated with the following symbols:
  + create
  ~ update in-place
  - destroy
-/+ destroy and then create replacement

Terraform will perform the following actions:
`;

const HEADINGS = {
  create: ["+", "will be created"],
  update: ["~", "will be updated in-place"],
  delete: ["-", "will be destroyed"],
  "delete,create": ["-/+", "must be replaced"],
};

const ALWAYS_SHOWN = ["id", "name", "tags"];

export function* planText(parts) {
  const counts = { create: 0, update: 0, delete: 0 };
  yield LEGEND;
  for (const part of parts) {
    const changed = part.resources().filter(({ actions }) => actions[0] !== "no-op");
    for (const action of changed.flatMap(({ actions }) => actions)) counts[action] += 1;
    yield changed.map(changeText).join("");
  }
  yield `\nPlan: ${counts.create} to add, ${counts.update} to change, ${counts.delete} to destroy.\n`;
}

function changeText(resource) {
  const { type, name, actions, remote, planned, unknown } = resource;
  const [sign, verb] = HEADINGS[actions.join()];
  const isSet = (key) => (remote?.[key] ?? planned?.[key] ?? null) !== null;
  const keys = [...new Set([...Object.keys({ ...remote, ...planned }).filter(isSet), ...unknown])].sort();
  const lines = keys.flatMap((key) => {
    const [mark, text] = attributeText(resource, key) ?? [];
    return mark ? `      ${mark} ${key.padEnd(widest(keys))} = ${text}` : [];
  });
  const hidden = keys.length - lines.length;
  return [
    `\n  # ${addressOf(resource)} ${verb}`,
    ...(planned ? [] : [`  # (because ${localAddress(resource)} is not in configuration)`]),
    `${sign.padStart(3)} resource "${type}" "${name}" {`,
    ...lines,
    ...(hidden > 0 ? [`        # (${hidden} unchanged attribute${hidden > 1 ? "s" : ""} hidden)`] : []),
    "    }\n",
  ].join("\n");
}

/** Its mark and its text, unless it is hidden. */
function attributeText({ remote, planned, unknown, rule, replacePaths }, key) {
  const [before, after] = [remote?.[key] ?? null, planned?.[key] ?? null];
  const show = (value, sign) => valueText(value, sign, " ".repeat(8), key.startsWith("tags"));
  if (unknown.includes(key))
    return before ? ["~", `${show(before, "-")} -> (known after apply)`] : ["+", "(known after apply)"];
  if (before === "" && after === null) return undefined;
  if (json(before) === json(after)) return ALWAYS_SHOWN.includes(key) ? [" ", show(after, " ")] : undefined;
  if (before === null) return ["+", show(after, "+")];
  if (after === null) return ["-", `${show(before, "-")} -> null`];
  if (rule === "drift/equivalent") return ["~", show(after, " ")];
  if (Array.isArray(after)) return ["~", reversalText(before, after)];
  return ["~", `${json(before)} -> ${json(after)}${replacePaths ? " # forces replacement" : ""}`];
}

/** The diff of a reversed list keeps one element. */
function reversalText(before, after) {
  const items = (sign, list) => list.map((item) => `          ${sign} ${json(item)},\n`).join("");
  return `[\n${items("-", before.slice(0, -1))}${items(" ", after.slice(0, 1))}${items("+", after.slice(1))}        ]`;
}

/** `sign` stands before each nested line. */
function valueText(value, sign, indent, quotesKeys = false) {
  const nested = (item) => valueText(item, sign, `${indent}    `);
  if (typeof value === "string" && value.startsWith("{")) {
    return `jsonencode(${sign === " " ? " # whitespace changes" : ""}\n${indent}    ${nested(JSON.parse(value))}\n${indent})`;
  }
  if (!isNested(value) || Object.keys(value).length === 0) return json(value);
  const lines = (texts) => `\n${texts.map((text) => `${indent}  ${sign} ${text}\n`).join("")}${indent}`;
  if (Array.isArray(value)) return `[${lines(value.map((item) => `${nested(item)},`))}]`;
  const label = (key) => (quotesKeys || key.includes(":") ? json(key) : key);
  const width = widest(Object.keys(value).map(label));
  return `{${lines(Object.entries(value).map(([key, item]) => `${label(key).padEnd(width)} = ${nested(item)}`))}}`;
}
