// Plans a change the way each of the two provider SDKs does.
import { isDeepStrictEqual } from "node:util";
import { isZero, rebuild, UNKNOWN } from "./values.mjs";

export function planChange(schema, { prior, proposed, config, legacy }) {
  const settled = rebuild(schema, proposed, [config, prior], (field, value, [configured, held]) => {
    if (field.writeOnly) return null;
    if (configured === null && field.default !== undefined) return field.default;
    return legacy && prior && !field.block && isZero(value) && isZero(held) ? held : value;
  });
  // The framework forgets computed values on any update. The legacy SDK keeps them.
  if (prior && (legacy || isDeepStrictEqual(settled, prior))) return settled;
  return rebuild(schema, settled, [config], (field, value, [configured]) => {
    const providerDecides = field.computed && configured === null && field.default === undefined;
    return providerDecides && !(prior && field.stable) ? UNKNOWN : value;
  });
}

export function pathsThatForceReplacement(schema, prior, planned) {
  if (!prior) return [];
  const paths = [];
  rebuild(schema, planned, [prior], (field, value, [held], path) => {
    if (field.forceNew && !isDeepStrictEqual(value, held)) paths.push(path);
    return value;
  });
  return paths;
}
