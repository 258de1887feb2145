// Steps from a name to what it stands for: a local, a variable's value, a module's output, another resource.
import { headerOf } from "../hcl/query";
import { type Argument, argumentOf, type Declaration } from "./module";
import { instanceOf, splitKey } from "./instances";
import {
  argumentTerm,
  type Hop,
  type ModuleInstance,
  type Move,
  type ReferenceTerm,
  type Scope,
  scopeOf,
  type Selector,
  type Term,
  UNDECIDABLE,
} from "./term";
import { withOptionalDefaults } from "./optional-defaults";

const NOWHERE: Move = { term: UNDECIDABLE, path: [] };

export function intoName(root: string, { module, names }: Scope, path: readonly Selector[]): Move {
  const bound = names.get(root);
  if (bound) return { term: bound, path };

  const length = root === "data" || root === "ephemeral" ? 2 : 1;
  const steps = path.slice(0, length).map(String);
  const rest = path.slice(length);
  const name = [root, ...steps].join(".");
  if (root === "local") {
    const local = module.module.local(steps.join());
    if (!local) return NOWHERE;
    const hop: Hop = { kind: "local", name, file: local.file, span: local.attribute.name };
    return { term: argumentTerm(local, scopeOf(module)), path: rest, hops: [hop] };
  }
  const declaration = module.module.find(name);
  if (!declaration) return NOWHERE;
  if (root === "var") return intoVariable(declaration, module, rest);
  return { term: { kind: "reference", declaration, module }, path: rest };
}

function intoVariable(declaration: Declaration, module: ModuleInstance, path: readonly Selector[]): Move {
  const name = declaration.name.slice("var.".length);
  const { call, config } = module;
  const given = call ? (argumentOf(call.sections, name) ?? argumentOf(declaration.sections, "default")) : undefined;
  const source = call ? given : config.rootVariables.sourceOf(declaration);
  const hops = [declarationHop("variable", declaration)];
  if (!source) return { term: call ? UNDECIDABLE : config.rootVariables.plannedTerm(name), path, hops };

  const isFromCall = call !== undefined && argumentOf(call.sections, name) !== undefined;
  const term: Term = argumentTerm(source, isFromCall ? call.scope : scopeOf(module));
  return withOptionalDefaults(declaration, { term, path, hops: [...hops, assignmentHop(source)] }, module);
}

export function intoModuleOutput({ declaration, module }: ReferenceTerm, path: readonly Selector[]): Move | undefined {
  if (declaration.block.type.text !== "module") return undefined;
  const { key, steps } = splitKey(declaration, path);
  const [name, ...rest] = steps;
  if (typeof name !== "string") return undefined;
  const child = module.config.calledBy(instanceOf(declaration, module, key));
  const output = child?.module.find(`output.${name}`);
  const value = output && argumentOf(output.sections, "value");
  if (!child || !output || !value) return undefined;
  return { term: argumentTerm(value, scopeOf(child)), path: rest, hops: [declarationHop("output", output)] };
}

function declarationHop(kind: Hop["kind"], declaration: Declaration): Hop {
  return { kind, name: declaration.name, declaration, file: declaration.file, span: headerOf(declaration.block) };
}

function assignmentHop({ file, attribute }: Argument): Hop {
  return { kind: "assignment", file, span: attribute.name };
}
