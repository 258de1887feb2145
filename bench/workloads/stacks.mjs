// A stack is one file of resources, in the root module or in a module of its own.
import { CHANGES, withHarmlessDrift, withSecret } from "./changes.mjs";
import { compare, range } from "./objects.mjs";
import { firewall, logGroup, query, topic } from "./resources.mjs";

const EVERY_KIND = Object.keys(CHANGES);
const KINDS = {
  mixed: EVERY_KIND,
  monorepo: EVERY_KIND,
  renames: ["renamed"],
  reorder: ["reordered"],
  cascade: ["cascade"],
  instances: ["external"],
};
const STEADY = [topic, firewall, logGroup, topic, firewall, logGroup, query, topic, firewall, logGroup];

/** `resources()` builds them anew at each call, since 100,000 of them would fill the memory. */
export function stacksOf(options) {
  const size = { monorepo: 10, instances: options.resources }[options.shape] ?? 50;
  const total = options.shape === "reorder" ? 1 : options.resources;
  const count = Math.ceil(total / size);
  return range(count).map((at) => {
    const name = `stack_${at}`;
    const module = at >= count / 2 && options.shape !== "cascade" ? `module.${name}` : undefined;
    const stack = { name, module, start: at * size, end: Math.min(total, (at + 1) * size) };
    return { name, module, resources: () => resourcesOf(stack, options) };
  });
}

/** The changed ones come first. They are numbered through the whole workload, and take the kinds in turn. */
function resourcesOf({ name, module, start, end }, { shape, changed, resources, offset }) {
  const serialAt = (index) => Math.round((offset + index) * changed);
  const [first, last] = shape === "reorder" ? [0, 1] : [serialAt(start), serialAt(end)];
  const build = (at) => {
    const serial = first + at;
    if (serial >= last) return unchanged(start + at, resources + start + at, module);
    const kind = KINDS[shape][serial % KINDS[shape].length];
    const startsChain = kind === "cascade" && (shape === "cascade" ? serial : at) === 0;
    const listLength = shape === "reorder" ? resources : undefined;
    return CHANGES[startsChain ? "volatile" : kind](`changed_${serial}`, serial, listLength);
  };
  return range(end - start)
    .flatMap(build)
    .map((resource) => ({ ...resource, module, name: resource.name ?? name }));
}

function unchanged(index, serial, module) {
  const resource = STEADY[index % STEADY.length](`steady_${index}`, serial);
  if (index % 10 === 9) return withHarmlessDrift(resource);
  return index % 20 === 7 && !module ? withSecret(resource) : resource;
}

export function blocksOf(resources) {
  const instances = resources.filter(({ key }) => key);
  const forEach = instances.map(({ key }) => key);
  return [
    ...resources.filter(({ code, key }) => code && !key),
    ...instances.slice(0, 1).map((instance) => ({ ...instance, key: undefined, forEach })),
  ];
}

export function byAddress(resources) {
  return resources.toSorted((a, b) => compare(a.type, b.type) || compare(a.name, b.name) || compare(a.key, b.key));
}

/**
 * Plans list resources by address, so a rename's halves lie apart and a cascade is out of order. The parts are the root
 * module's blocks, then the modules.
 */
export function inPlanOrder(stacks) {
  const blocks = new Map();
  for (const resource of byAddress(stacks.flatMap((stack) => (stack.module ? [] : stack.resources())))) {
    const block = `${resource.type}.${resource.name}`;
    if (!blocks.has(block)) blocks.set(block, []);
    blocks.get(block).push(resource);
  }
  const modules = stacks.filter(({ module }) => module).toSorted((a, b) => compare(a.name, b.name));
  return [
    ...[...blocks.values()].map((instances) => ({ resources: () => instances })),
    ...modules.map((stack) => ({ ...stack, resources: () => byAddress(stack.resources()) })),
  ];
}
