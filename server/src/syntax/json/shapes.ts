// JSON doesn't tell a block from an object. These are the blocks that the language itself defines.

/** How the strings of an argument are read. */
export type Reading = "template" | "literal" | "expression";

export interface Shape {
  readonly labels?: number;
  readonly blocks?: Readonly<Record<string, Shape>>;
  /** The arguments that are bare expressions, such as references. */
  readonly expressions?: readonly string[];
  /** How the other arguments are read. As templates, if absent. */
  readonly reading?: Reading;
}

const conditions = { precondition: {}, postcondition: {} };
const lifecycle: Shape = { expressions: ["ignore_changes", "replace_triggered_by"], blocks: conditions };
const provisioner: Shape = { labels: 1, expressions: ["when", "on_failure"], blocks: { connection: {} } };
const dynamic: Shape = {
  labels: 1,
  expressions: ["iterator"],
  get blocks() {
    return { content: { blocks: { dynamic } } };
  },
};
const resource: Shape = {
  labels: 2,
  expressions: ["depends_on", "provider"],
  blocks: { lifecycle, provisioner, dynamic, connection: {} },
};
const literal: Shape = { reading: "literal" };

export const VARIABLES_FILE = literal;

export const CONFIGURATION_FILE: Shape = {
  blocks: {
    resource,
    data: resource,
    ephemeral: resource,
    action: { labels: 2, expressions: ["provider"], blocks: { config: {} } },
    module: { labels: 1, expressions: ["depends_on", "providers"] },
    provider: { labels: 1, blocks: { dynamic } },
    variable: { ...literal, labels: 1, expressions: ["type"], blocks: { validation: {} } },
    output: { labels: 1, expressions: ["depends_on"], blocks: conditions },
    locals: {},
    moved: { expressions: ["from", "to"] },
    import: { expressions: ["to", "provider"] },
    removed: { expressions: ["from"], blocks: { lifecycle, provisioner, connection: {} } },
    check: { labels: 1, blocks: { data: resource, assert: {} } },
    terraform: {
      ...literal,
      blocks: {
        required_providers: literal,
        backend: { ...literal, labels: 1 },
        provider_meta: { ...literal, labels: 1 },
        cloud: { ...literal, blocks: { workspaces: literal } },
      },
    },
  },
};
