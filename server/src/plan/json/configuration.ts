// What a plan's copy of the code adds: which variables are sensitive, and what each argument referred to.
import type { Path } from "../../base/path";
import type { ArgumentReferences } from "../model";
import { type Fragment, parseFragment } from "./fragment";
import { field, fieldsOf, itemsOf, membersOf, stringField } from "./plain";
import type { Scan } from "./scan";
import type { Scanner } from "./scanner";
import type { SecretList } from "./secrets";

const LEADING_ADDRESS = /^\{\s*"address":\s*"([^"\\]*)"/;

export class ConfigurationReader {
  /** Such as `var.x` and `module.a.var.x`. */
  readonly sensitiveVariables = new Set<string>();
  /** By the block's address, without keys. */
  readonly references = new Map<string, readonly ArgumentReferences[]>();
  readonly #scanner: Scanner;
  readonly #secrets: SecretList;
  #wanted: ReadonlySet<string> | undefined;

  constructor(scanner: Scanner, secrets: SecretList) {
    this.#scanner = scanner;
    this.#secrets = secrets;
  }

  /** `wanted` names the blocks that change. They aren't known yet if a tool has sorted the plan's keys. */
  read(wanted: ReadonlySet<string> | undefined): Scan {
    this.#wanted = wanted;
    return this.#scanner.members((key) => (key === "root_module" ? this.#module("") : this.#scanner.skip()));
  }

  #module(prefix: string): Scan {
    const scanner = this.#scanner;
    return scanner.members((key) => {
      if (key === "resources") return scanner.captureItems((item) => this.#resource(prefix, item));
      if (key === "variables") return scanner.members((name) => this.#variable(`${prefix}var.${name}`));
      return key === "module_calls"
        ? scanner.members((name) => this.#call(`${prefix}module.${name}.`))
        : scanner.skip();
    });
  }

  *#call(prefix: string): Scan {
    const scanner = this.#scanner;
    let inputs: unknown;
    function* readInputs(): Scan {
      inputs = parseFragment(yield* scanner.capture());
    }
    yield* scanner.members((key) => {
      if (key === "module") return this.#module(prefix);
      return key === "expressions" ? readInputs() : scanner.skip();
    });
    for (const [name, expression] of membersOf(inputs)) {
      const address = `${prefix}var.${name}`;
      if (this.sensitiveVariables.has(address)) this.#secrets.addWhole(address, field(expression, "constant_value"));
    }
  }

  *#variable(address: string): Scan {
    const fragment = yield* this.#scanner.capture();
    if (!fragment.text.includes('"sensitive"')) return;
    const variable = parseFragment(fragment);
    if (field(variable, "sensitive") !== true) return;
    this.sensitiveVariables.add(address);
    this.#secrets.addWhole(address, field(variable, "default"));
  }

  #resource(prefix: string, fragment: Fragment): void {
    const name = LEADING_ADDRESS.exec(fragment.text)?.[1];
    if (name !== undefined && this.#wanted?.has(prefix + name) === false) return;
    const block = parseFragment(fragment);
    const references = membersOf(field(block, "expressions")).flatMap(([key, part]) => referencesIn(part, [key]));
    this.references.set(prefix + (stringField(block, "address") ?? ""), references);
  }
}

/** An expression has `references`, a `constant_value` or neither. Anything else is a nested block, or a list of them. */
function referencesIn(plain: unknown, path: Path): ArgumentReferences[] {
  if (field(plain, "constant_value") !== undefined) return [];
  const references = itemsOf(field(plain, "references")).filter((item) => typeof item === "string");
  if (references.length > 0) return [{ path, references }];
  return fieldsOf(plain).flatMap(([step, part]) => referencesIn(part, [...path, step]));
}
