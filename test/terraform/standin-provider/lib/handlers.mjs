// Answers Terraform's calls for one provider from providers/.
import { recall, remember } from "./memory.mjs";
import { pathsThatForceReplacement, planChange } from "./plan.mjs";
import { describe } from "./schema.mjs";
import { fromWire, rebuild, toWire, UNKNOWN } from "./values.mjs";

const describeAll = (types) =>
  Object.fromEntries(Object.entries(types).map(([name, { schema }]) => [name, describe(schema)]));
const pathToWire = (path) => ({
  steps: path.map((step) => (typeof step === "number" ? { index: step } : { name: step })),
});

export function handlersFor({ sdk, readsAfterWrite, schema: settingsSchema, logIn, resources, data = {} }) {
  const legacy = sdk === "legacy";
  let settings = {};

  function readBack({ schema, read }, stored) {
    const object = globalThis.structuredClone(stored);
    read?.(object, settings);
    return rebuild(
      schema,
      object,
      [],
      (field, value) => value ?? (legacy && field.type === "string" && !field.sensitive ? "" : null),
    );
  }

  function refresh(typeName, current) {
    const memory = recall();
    if (memory) logIn?.(settings, memory);
    const stored = memory ? memory[typeName]?.[current.id] : current;
    return stored ? readBack(resources[typeName], stored) : null;
  }

  function apply(typeName, prior, planned) {
    const type = resources[typeName];
    const memory = recall() ?? {};
    logIn?.(settings, memory);
    const objects = (memory[typeName] ??= {});
    if (prior) delete objects[prior.id];
    const written = rebuild(type.schema, planned, [prior], (field, value, [held]) =>
      value === UNKNOWN ? (held ?? field.generate?.(planned) ?? null) : value,
    );
    if (written) {
      type.write?.(written, { prior, others: Object.values(objects), settings });
      objects[written.id] = written;
    }
    remember(memory);
    return written && readsAfterWrite ? readBack(type, written) : written;
  }

  const reply = (typeName, value, more) => ({ value: toWire(resources[typeName].schema, value), ...more });

  return {
    GetProviderSchema: () => ({
      provider: describe(settingsSchema),
      resources: describeAll(resources),
      data: describeAll(data),
    }),
    ConfigureProvider({ value }) {
      settings = fromWire(value);
      return {};
    },
    UpgradeResourceState: ({ type, stored }) => reply(type, JSON.parse(stored.json)),
    ReadResource: ({ type, value }) => reply(type, refresh(type, fromWire(value))),
    ReadDataSource: ({ type, value }) => ({ value: toWire(data[type].schema, data[type].read(fromWire(value))) }),
    PlanResourceChange({ type, prior, next, config }) {
      const { schema } = resources[type];
      const change = { prior: fromWire(prior), proposed: fromWire(next), config: fromWire(config), legacy };
      const planned = planChange(schema, change);
      return reply(type, planned, {
        legacy,
        replace: pathsThatForceReplacement(schema, change.prior, planned).map(pathToWire),
      });
    },
    ApplyResourceChange: ({ type, prior, next }) =>
      reply(type, apply(type, fromWire(prior), fromWire(next)), { legacy }),
  };
}
