interface SampleChange {
  type?: string;
  name: string;
  module?: string;
  stored?: object;
  remote: object;
  planned: object;
  unknown?: object;
  sensitive?: object;
}

export function planOf(...changes: SampleChange[]) {
  const entry = (
    { type = "acme_pool", name, module, sensitive, unknown }: SampleChange,
    before: object,
    after: object,
  ) => ({
    address: `${module ? `${module}.` : ""}${type}.${name}`,
    ...{ module_address: module, mode: "managed", type, name },
    change: {
      ...{ actions: ["update"], before, after, after_unknown: unknown },
      ...{ before_sensitive: sensitive, after_sensitive: sensitive },
    },
  });
  return JSON.stringify({
    format_version: "1.2",
    terraform_version: "1.9.0",
    planned_values: {},
    resource_drift: changes.flatMap((one) => (one.stored ? entry(one, one.stored, one.remote) : [])),
    resource_changes: changes.map((one) => entry(one, one.remote, one.planned)),
    configuration: {},
  });
}

export const respelledCode = (name: string) =>
  `resource "aws_iam_policy" "${name}" {\n  policy = "{ \\"a\\": 1 }"\n}\n`;

/** Certain noise: IAM returns the same JSON without its spaces. */
export function normalised(name: string): SampleChange {
  const written = { policy: '{ "a": 1 }' };
  return { type: "aws_iam_policy", name, stored: written, remote: { policy: '{"a":1}' }, planned: written };
}

export const RESPELLED = {
  "a.tf": respelledCode("one") + respelledCode("two"),
  "b.tf": respelledCode("three"),
  "plan.json": planOf(...["one", "two", "three"].map(normalised)),
};
