// What the code's `moved` and `removed` blocks say about an address.
import { type Address, formatKey, type InstanceKey, localName, parseAddress } from "../base/address";
import { asName, type NameText } from "../base/names";
import { oncePer } from "../base/query";
import { readExpression } from "../syntax/edit/layout";
import { attributeOf, blocksOf, traversalOf } from "../syntax/query";
import type { Block } from "../syntax/syntax";
import type { Config } from "./config";
import { type BlockInstance, instanceOf, type ModuleInstance } from "./instances";
import type { Module } from "./module";

/** A module call or a resource, as `module.a` or `aws_y.z`, with its key. */
export interface Segment {
  readonly name: string;
  readonly key?: InstanceKey;
}

/** What `from` and `to` name: a resource, a module call, or an instance of either. */
export type Endpoint = readonly Segment[];

/** Longer than any real history of one object: only a cycle gets here. */
const LONGEST_CHAIN = 20;

export function endpointOf(address: Address): Endpoint {
  const calls = address.module.map(({ name, key }) => ({ name: `module.${name}`, key }));
  return [...calls, { name: localName(address), key: address.key }];
}

export function formatEndpoint(endpoint: Endpoint): NameText {
  return asName(endpoint.map(({ name, key }) => name + formatKey(key)).join("."));
}

export function withLastKey(endpoint: Endpoint, key: InstanceKey | undefined): Endpoint {
  return endpoint.map((segment, index) => (index === endpoint.length - 1 ? { name: segment.name, key } : segment));
}

export function isCall({ name }: Segment): boolean {
  return name.startsWith("module.");
}

/** The module that a chain of calls leads to. */
export function moduleOf(code: Config, calls: Endpoint): ModuleInstance | undefined {
  return code.moduleAt(calls.map(({ name, key }) => ({ name: name.slice("module.".length), key })));
}

/** The block that an endpoint ends in, without its key. */
export function blockAt(code: Config, endpoint: Endpoint): BlockInstance | undefined {
  const module = moduleOf(code, endpoint.slice(0, -1));
  const declaration = module?.module.find(endpoint.at(-1)?.name ?? "");
  return module && declaration && instanceOf(declaration, module);
}

/** The address that the `moved` blocks give an object. Undefined if they leave it where it is. */
export function movedTo(code: Config, address: Address): string | undefined {
  let moved: Endpoint | undefined;
  for (let round = 0; round < LONGEST_CHAIN; round++) {
    const next = moveOnce(code, moved ?? endpointOf(address));
    if (!next) break;
    moved = next;
  }
  return moved && formatEndpoint(moved);
}

/** The addresses that the `moved` blocks say an object had before, latest first. */
export function movedFrom(code: Config, address: Address): Address[] {
  const former: Address[] = [];
  let endpoint = moveOnce(code, endpointOf(address), "origins");
  for (; endpoint && former.length < LONGEST_CHAIN; endpoint = moveOnce(code, endpoint, "origins")) {
    const parsed = parseAddress(formatEndpoint(endpoint));
    if (!parsed) break;
    former.push(parsed);
  }
  return former;
}

/** Whether a `removed` block says to leave the object in place. */
export function isForgotten(code: Config, address: Address): boolean {
  const endpoint = endpointOf(address);
  return endpoint.some((_, depth) => {
    const module = moduleOf(code, endpoint.slice(0, depth))?.module;
    const names = endpoint.slice(depth).map(({ name }) => name);
    return module && names.some((_, last) => statementsOf(module).forgotten.has(names.slice(0, last + 1).join(".")));
  });
}

function moveOnce(code: Config, endpoint: Endpoint, table: "moves" | "origins" = "moves"): Endpoint | undefined {
  for (const depth of endpoint.keys()) {
    const module = moduleOf(code, endpoint.slice(0, depth))?.module;
    const moves = module && statementsOf(module)[table];
    for (let end = endpoint.length; moves?.size && end > depth; end--) {
      const to = targetOf(moves, endpoint.slice(depth, end));
      if (to) return [...endpoint.slice(0, depth), ...to, ...endpoint.slice(end)];
    }
  }
  return undefined;
}

function targetOf(moves: ReadonlyMap<string, Endpoint>, from: Endpoint): Endpoint | undefined {
  const exact = moves.get(formatEndpoint(from));
  if (exact) return exact;
  // With no key on either side, a block moves every instance.
  const whole = moves.get(formatEndpoint(withLastKey(from, undefined)));
  return whole && whole.at(-1)?.key === undefined ? withLastKey(whole, from.at(-1)?.key) : undefined;
}

interface Statements {
  readonly moves: ReadonlyMap<string, Endpoint>;
  /** The same the other way round. */
  readonly origins: ReadonlyMap<string, Endpoint>;
  readonly forgotten: ReadonlySet<string>;
}

const statementsOf = oncePer((module: Module): Statements => {
  const pairs = module
    .all("moved")
    .map(({ block }) => [endpointIn(block, "from"), endpointIn(block, "to")] as const)
    .filter(([from, to]) => from.length > 0 && to.length > 0 && !isWithinOneCount(from, to));
  const kept = module.all("removed").filter(({ block }) => keepsObject(block));
  return {
    moves: new Map(pairs.map(([from, to]) => [formatEndpoint(from), to])),
    origins: new Map(pairs.map(([from, to]) => [formatEndpoint(to), from])),
    forgotten: new Set(kept.map(({ block }) => formatEndpoint(endpointIn(block, "from")))),
  };
});

/** Such a move can't mend a shift: Terraform refuses an index that is still declared, and skips one that is taken. */
function isWithinOneCount(from: Endpoint, to: Endpoint): boolean {
  const isIndexed = [from, to].every((end) => typeof end.at(-1)?.key === "number");
  return isIndexed && formatEndpoint(withLastKey(from, undefined)) === formatEndpoint(withLastKey(to, undefined));
}

function keepsObject(removed: Block): boolean {
  return blocksOf(removed.body, "lifecycle").some(({ body }) => {
    const destroy = attributeOf(body, "destroy")?.value;
    return destroy?.kind === "bool" && destroy.text === "false";
  });
}

function endpointIn({ body }: Block, name: string): Endpoint {
  const written = attributeOf(body, name)?.value;
  const expression = written?.kind === "string" ? readExpression(written.value) : written;
  const segments: Segment[] = [];
  let key: InstanceKey | undefined;
  for (let at = expression; at?.kind === "get" || at?.kind === "index";) {
    if (at.kind === "index") {
      [key, at] = [traversalOf(at)?.at(-1), at.target];
      continue;
    }
    const { target } = at;
    if (target.kind !== "get" && target.kind !== "variable") return [];
    segments.unshift({ name: `${target.name}.${at.name}`, key });
    [key, at] = [undefined, target.kind === "get" ? target.target : undefined];
  }
  return segments;
}
