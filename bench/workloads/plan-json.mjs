// Writes what `terraform show -json` would, in pieces: the largest plan is longer than a string can be.
import { fill, isNested, json, mapValues, sorted } from "./objects.mjs";
import { addressOf, Expression, inModule, localAddress, REGION } from "./resources.mjs";
import { blocksOf, byAddress } from "./stacks.mjs";

const PROVIDER = "registry.terraform.io/hashicorp/aws";
const TERRAFORM = "1.15.5";
/** An unknown collection has no value, but keeps its empty mark. */
const EMPTY_MARKS = { egress: [], tags_all: {} };

export function* planJson(parts, tokens) {
  const variables = json({ tokens: { value: tokens } });
  yield `{"format_version":"1.2","terraform_version":"${TERRAFORM}","variables":${variables},"planned_values":`;
  yield* values(parts, "planned");
  yield* joined(',"resource_drift":[', parts, listOf(driftEntry), "]");
  yield* joined(',"resource_changes":[', parts, listOf(plannedEntry), "]");
  yield `,"prior_state":{"format_version":"1.0","terraform_version":"${TERRAFORM}","values":`;
  yield* values(parts, "remote");
  yield '},"configuration":';
  yield* configuration(parts);
  yield* joined(',"relevant_attributes":[', parts, listOf(relevantEntry), "]");
  yield ',"timestamp":"2026-01-01T00:00:00Z","applyable":true,"complete":true,"errored":false}\n';
}

const rootParts = (parts) => parts.filter(({ module }) => !module);
const moduleParts = (parts) => parts.filter(({ module }) => module);

function* values(parts, side) {
  const list = listOf((resource) => stateEntry(resource, side));
  const child = (part) => `{"resources":[${list(part)}],"address":"${part.module}"}`;
  yield* joined('{"root_module":{"resources":[', rootParts(parts), list, "]");
  yield* joined(',"child_modules":[', moduleParts(parts), child, "]");
  yield "}}";
}

function* configuration(parts) {
  const aws = { name: "aws", full_name: PROVIDER, expressions: { region: expressionEntry(REGION) } };
  const list = (part) =>
    byAddress(blocksOf(part.resources()))
      .map((block) => json(blockEntry(block)))
      .join();
  const call = (part) => `"${part.name}":{"source":"./modules/${part.name}","module":{"resources":[${list(part)}]}}`;
  yield `{"provider_config":${json({ aws })}`;
  yield* joined(',"root_module":{"resources":[', rootParts(parts), list, "]");
  yield* joined(',"module_calls":{', moduleParts(parts), call, "}");
  yield ',"variables":{"tokens":{"sensitive":true}}}}';
}

/** Gives nothing at all if every part renders as nothing. */
function* joined(open, parts, render, close) {
  let isOpen = false;
  for (const part of parts) {
    const text = render(part);
    if (text) yield (isOpen ? "," : open) + text;
    isOpen ||= text !== "";
  }
  if (isOpen) yield close;
}

function listOf(entryOf) {
  return (part) => json(part.resources().map(entryOf).filter(Boolean)).slice(1, -1);
}

/** The outline of a value, as Terraform's masks have it where nothing is marked. */
function outline(value) {
  if (Array.isArray(value)) return value.map(outline);
  if (!isNested(value)) return false;
  const scalars = Object.keys(value).filter((key) => !isNested(value[key]));
  return mapValues(sorted(value, scalars), outline);
}

function sensitiveMask({ unknown, secret }, values) {
  if (values === null) return false;
  const empty = Object.fromEntries(Object.entries(EMPTY_MARKS).filter(([key]) => unknown.includes(key)));
  return sorted({ ...empty, ...outline(values), ...fill(secret, true) });
}

const header = ({ type, name, key }) => ({ mode: "managed", type, name, index: key, provider_name: PROVIDER });
const schemaVersion = ({ type }) => Number(type === "aws_security_group");

function stateEntry(resource, side) {
  if (!resource[side]) return undefined;
  return {
    address: addressOf(resource),
    ...header(resource),
    schema_version: schemaVersion(resource),
    values: resource[side],
    sensitive_values: sensitiveMask(resource, resource[side]),
    identity_schema_version: resource.identity && 0,
    identity: resource.identity,
  };
}

function changeEntry(resource, { actions, before, after, unknown, ...rest }) {
  const change = {
    actions,
    before,
    after,
    after_unknown: unknown.length > 0 ? sorted({ ...outline(after), ...fill(unknown, true) }) : {},
    before_sensitive: sensitiveMask(resource, before),
    after_sensitive: sensitiveMask(resource, after),
    ...rest,
  };
  return { address: addressOf(resource), module_address: resource.module, ...header(resource), change };
}

function driftEntry(resource) {
  const { stored, remote } = resource;
  if (stored === remote || json(stored) === json(remote)) return undefined;
  return changeEntry(resource, { actions: [remote ? "update" : "delete"], before: stored, after: remote, unknown: [] });
}

function plannedEntry(resource) {
  const { actions, remote, planned, unknown, identity, replacePaths, reason } = resource;
  const entry = changeEntry(resource, {
    actions,
    before: remote,
    after: planned,
    unknown,
    replace_paths: replacePaths,
    before_identity: remote ? identity : undefined,
    after_identity: planned ? identity : undefined,
  });
  return { ...entry, action_reason: reason };
}

function relevantEntry(resource) {
  return resource.upstream && { resource: inModule(resource, resource.upstream), attribute: ["display_name"] };
}

function expressionEntry(value) {
  if (!(value instanceof Expression)) return { constant_value: value };
  return value.references.length > 0 ? { references: value.references } : {};
}

function blockEntry(block) {
  return {
    address: localAddress(block),
    mode: "managed",
    type: block.type,
    name: block.name,
    provider_config_key: "aws",
    expressions: mapValues(sorted(block.code), expressionEntry),
    schema_version: schemaVersion(block),
  };
}
