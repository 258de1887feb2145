import fc from "fast-check";
import { expect, test } from "vitest";
import { blockAddress, formatAddress, parseAddress } from "../../server/src/base/address";
import { formatPath } from "../../server/src/base/path";

test("reads modules, modes and keys", () => {
  const address = parseAddress('module.a["x.y]"].module.b[2].data.aws_y.z[0]');
  expect(address).toEqual({
    module: [
      { name: "a", key: "x.y]" },
      { name: "b", key: 2 },
    ],
    mode: "data",
    type: "aws_y",
    name: "z",
    key: 0,
  });
  expect(blockAddress(address)).toBe("module.a.module.b.data.aws_y.z");
});

test.each(["", "aws_y", "module.a", "aws_y.z.", "a.b.c", "aws_y[0].z", 'aws_y.z["x]', "a b.c"])(
  "%j is no address",
  (text) => {
    expect(parseAddress(text)).toBeUndefined();
  },
);

test("any key survives being written and read", () => {
  const key = fc.oneof(
    fc.string({ unit: "binary" }),
    fc.string({ unit: fc.constantFrom("$", "%", "{", '"', "\\") }),
    fc.nat(),
  );
  fc.assert(
    fc.property(key, (key) => {
      const address = { module: [{ name: "m", key }], mode: "managed" as const, type: "a_b", name: "c", key };
      expect(parseAddress(formatAddress(address))).toEqual(address);
    }),
    { seed: 1 },
  );
});

test("a path has brackets for maps, dots for objects, and stops at a set", () => {
  const shapes = { tags: "map", ingress: "set" };
  const format = (path) => formatPath(path, (parent) => shapes[parent.join()]);
  expect(
    [
      ["tags", "Owner"],
      ["rule", 0, "port"],
      ["ingress", 1, "port"],
      ["data", "${a}"],
    ].map(format),
  ).toEqual(['tags["Owner"]', "rule[0].port", "ingress", 'data["$${a}"]']);
});
