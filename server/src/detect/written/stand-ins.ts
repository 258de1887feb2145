// Stock passwords that open nothing, by what the code does with them. A value that somebody made up is never one:
// its author may have hidden only the server's address, or may use it elsewhere.
import { groupBy } from "../../base/collections";
import { overlaps, type Path } from "../../base/path";
import { oncePer } from "../../base/query";
import { scopeOf } from "../../eval/evaluate";
import { toValue } from "../../eval/plain";
import { type BlockInstance, keywordOf, typeOf } from "../../modules/instances";
import { ignoredChanges } from "../../modules/lifecycle";
import type { Module } from "../../modules/module";
import { childrenOf, expressionsIn, traversalOf } from "../../syntax/query";
import type { Expression, SourceFile } from "../../syntax/syntax";
import { asString } from "../../value/value";
import { isCountedOut } from "../forms/token-samples";
import type { Holder, Sink } from "./literals";
import { isAddressOfMachine, isMadeUpServer, serversBeside } from "./logins";
import type { ValuePosition } from "./value-positions";
import { isOnlyTheNoun, isStockPassword } from "./weak-passwords";

/** A place for a secret that a literal stands in or goes to. */
export interface Taker extends Sink {
  /** Absent where only a mark shows the place. */
  readonly valuePosition?: ValuePosition;
}

/** People choose `abcde12345` for a password. A longer run is typed to fill a length that the API asks for. */
const SHORTEST_FILLER = 16;
/** As a default, `gitlab-access-token` says what the caller is to pass. */
const DESCRIBES_VALUE = /^(?:[a-z]+-){1,3}(?:token|password|secret|key)$/;
const FOR_NOW = /^[a-z_-]*(?:pass|secret|temp|initial)[a-z_-]*$/i;

export function isStandInLogin(holder: Holder, valuePosition: ValuePosition, sinks: readonly Taker[]): boolean {
  if (valuePosition.expression.kind !== "string") return false;
  const { value } = valuePosition.expression;
  if (value.length >= SHORTEST_FILLER && isCountedOut(value)) return true;
  if (holder.block && keywordOf(holder.block) === "variable" && DESCRIBES_VALUE.test(value)) return true;
  if (!isStockPassword(value)) return false;
  const takers = holder.block ? [...sinks, { block: holder.block, path: valuePosition.path, valuePosition }] : sinks;
  const users = takers.filter(({ block }) => !["variable", "locals", "module"].includes(keywordOf(block)));
  const last = users.length > 0 ? users : takers;
  if (last.length > 0 && last.every((taker) => logsInToNothing(taker) || isSetByHand(taker, value))) return true;
  return isBlank(holder, value, takers) || isNeverRead(holder, valuePosition);
}

/** A resource that is given "password" gets that password. As an input or a login, it shows where the real one goes. */
function isBlank({ medium }: Holder, value: string, takers: readonly Taker[]): boolean {
  const keywords = takers.map(({ block }) => keywordOf(block));
  const isInput = keywords.includes("provider") || medium === "variables";
  return isOnlyTheNoun(value) && isInput && !keywords.includes("resource");
}

function logsInToNothing({ block, valuePosition }: Taker): boolean {
  // The host of a database's user is where that user may come from.
  if (keywordOf(block) === "resource" && typeOf(block).endsWith("_user")) return false;
  const servers = serversOf(block, valuePosition);
  return servers.length > 0 && servers.every((server) => server !== undefined && isMadeUpServer(server));
}

/** A provider's login, unless the code gives the address of one particular machine that takes it. */
export function isLoginToAnyServer({ block, valuePosition }: Taker): boolean {
  const isParticular = (server: string | undefined): boolean => isAddressOfMachine(server ?? "");
  return keywordOf(block) === "provider" && !serversOf(block, valuePosition).some(isParticular);
}

/** Undefined stands for one that the code doesn't decide. */
function serversOf(block: BlockInstance, valuePosition: ValuePosition | undefined): (string | undefined)[] {
  if (!valuePosition) return [];
  return serversBeside(valuePosition, keywordOf(block) === "provider" || valuePosition.parent === "connection")
    .map(({ value }) => toValue(scopeOf(block).evaluate(value)))
    .map(asString);
}

/** The argument is required, so it gets a word, and Terraform is told to leave the real password alone. */
function isSetByHand({ block, path }: Taker, value: string): boolean {
  if (!FOR_NOW.test(value)) return false;
  return ignoredChanges(block.declaration).some(
    ({ path: ignored }) => ignored.length > 0 && ignored.every((step, index) => step === path[index]),
  );
}

/** A module that reads no variable at all is only a part of the code, and shows nothing. */
function isNeverRead({ medium, item, block, module: { module } }: Holder, valuePosition: ValuePosition): boolean {
  const assigned = medium === "variables" && item?.kind === "attribute" ? `var.${item.name.text}` : undefined;
  const name = block && keywordOf(block) === "variable" ? block.declaration.name : assigned;
  if (name === undefined || !module.find(name) || module.files.some(({ errors }) => errors.length > 0)) return false;
  const reads = variableReadsIn(module);
  const part = valuePosition.isEncoded ? [] : valuePosition.path.slice(1);
  return reads.size > 0 && !reads.get(name)?.some((read) => overlaps(read.slice(2), part));
}

/** Each reference to a variable, with the keys that follow it, by the variable's name. */
const variableReadsIn = oncePer(({ files }: Module): Map<string, Path[]> => {
  const references = files.flatMap(variableReferencesIn);
  return groupBy(references, ([, name]) => `var.${String(name)}`);
});

const variableReferencesIn = oncePer(({ body }: SourceFile): Path[] =>
  expressionsIn(body)
    .flatMap(traversalsIn)
    .filter(([root, name]) => root === "var" && name !== undefined),
);

function traversalsIn(expression: Expression): Path[] {
  const traversal = traversalOf(expression);
  return traversal ? [traversal] : childrenOf(expression).flatMap(traversalsIn);
}
