// An invented monitoring service on the plugin framework. The state holds the author's spelling
// after an apply, and each refresh swaps in the API's.
import { hex, now } from "../lib/made-up.mjs";
import { computed, optional, required, STRINGS } from "../lib/schema.mjs";
import { storedSecret } from "../lib/secret-store.mjs";
import { goDuration, plainYaml } from "../lib/spellings.mjs";

const common = {
  id: computed("string", () => hex(16), { stable: true }),
  name: required("string"),
  updated_at: computed("string", now),
};

export const meridian = {
  schema: { organization: optional("string") },
  data: { meridian_secret: storedSecret() },
  resources: {
    meridian_rule_group: {
      schema: { ...common, definition: required("string") },
      read: (self) => (self.definition = plainYaml(self.definition)),
    },
    meridian_check: {
      schema: {
        ...common,
        url: required("string"),
        interval: required("string"),
        regions: optional(STRINGS),
        muted_by: optional(STRINGS),
        retries: optional("number"),
      },
      read(self) {
        self.interval = goDuration(self.interval);
        self.regions?.sort();
        if (self.muted_by?.length === 0) self.muted_by = null;
      },
    },
    meridian_team: {
      schema: { ...common, description: optional("string"), members: required(STRINGS) },
      read: (self) => self.members.sort(),
    },
    meridian_data_source: {
      schema: {
        ...common,
        url: required("string"),
        username: optional("string"),
        password: optional("string", { sensitive: true }),
      },
      read: (self) => (self.password = null),
    },
    meridian_project: {
      schema: {
        ...common,
        description: optional("string"),
        template: optional("string"),
        retention_days: optional("number"),
      },
      read: (self) => (self.template = null),
    },
    // This one behaves: it hands back exactly what it was given.
    meridian_job: {
      schema: { ...common, image: required("string"), command: required(STRINGS), log_path: optional("string") },
    },
  },
};
