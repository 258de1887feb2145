// One file of a Terragrunt unit's configuration: what the names in it stand for, and the inputs that it gives.
import { posix } from "node:path";
import { isDefined } from "../../base/collections";
import { asName } from "../../base/names";
import { type Memo, once, onceOn, recall } from "../../base/query";
import type { Config } from "../../modules/config";
import { type Unit, UNIT_FILE } from "../../modules/files";
import { attributeOf, blocksOf } from "../../syntax/query";
import type { Attribute, Block, SourceFile } from "../../syntax/syntax";
import { evaluateArgument } from "../bodies";
import { budgetOf } from "../budget";
import {
  ANY_MEMBER,
  type Evaluated,
  makeObject,
  makeUnknown,
  NULL,
  type Selector,
  UNKNOWN,
  UNTRACED,
  withOrigin,
} from "../evaluated";
import { ExpressionScope } from "../language/expression";
import { input, unknownFrom } from "../members";
import { via } from "../origin";
import type { Scope } from "../scope";
import { assigned } from "../variables";
import { functionsIn } from "./functions";
import { merged } from "./merge";

export interface Include {
  readonly block: Block;
  /** Empty for a block without a label. */
  readonly name: string;
  /** Undefined where the code doesn't decide it. */
  readonly path?: string;
  /** Undefined for a file that can't be read. */
  readonly configuration?: Configuration;
  /** `shallow`, `deep` or `no_merge`, unless the code gives something else. */
  readonly strategy?: string;
}

const readFor = onceOn<Config, Map<string, Memo<Configuration | undefined>>>(() => new Map());

/** Undefined unless the root module runs under Terragrunt, and the unit's own file can be read. */
export function configurationOf(config: Config): Configuration | undefined {
  const { unit } = config.files;
  return unit && configurationAt(posix.join(unit.folder, UNIT_FILE), config, unit);
}

function configurationAt(path: string, config: Config, unit: Unit): Configuration | undefined {
  return recall(readFor(config), path, () => {
    const file = unit.mayRead(path) ? config.files.parse(path) : undefined;
    return file && new Configuration(file, config, unit);
  });
}

export class Configuration {
  /** Where its paths count from. An included file's count from the file that includes it. */
  readonly folder: string;
  readonly scope: Scope;
  readonly #values = new Map<string, Memo<Evaluated>>();

  /** An included file may include no other. A path may call a function that asks for the includes. */
  readonly includes = once(
    (): readonly Include[] =>
      this.includer ? [] : blocksOf(this.file.body, "include").map((block) => this.#include(block)),
    { inCycle: [] },
  );

  readonly #locals = once(() => {
    const attributes = blocksOf(this.file.body, "locals").flatMap(({ body }) => body.attributes);
    return new Map(attributes.map((attribute) => [attribute.name.text, attribute]));
  });

  constructor(
    readonly file: SourceFile,
    readonly config: Config,
    readonly unit: Unit,
    readonly includer?: Configuration,
  ) {
    this.folder = includer?.folder ?? posix.dirname(file.path);
    const names = (name: string): Evaluated => this.#remembered(name, () => this.#named(name));
    this.scope = new ExpressionScope(file, config.root, budgetOf(config), names, functionsIn(this));
  }

  /** This file and those that are merged into it, weakest first. */
  layers(): Configuration[] {
    const included = this.includes().filter(({ strategy }) => strategy !== "no_merge");
    return [...included.map(({ configuration }) => configuration).filter(isDefined), this];
  }

  /** With those of the files that it includes. */
  inputs(): Evaluated {
    const under = (stronger: Evaluated, include: Include): Evaluated =>
      merged(
        include.configuration?.inputs() ?? this.#unknown(`include.${include.name}`),
        stronger,
        include,
        this.scope,
      );
    return this.#remembered("(inputs)", () => this.includes().reduceRight(under, this.#ownInputs()));
  }

  /** As `read_terragrunt_config` and an exposed `include` give it. */
  value(): Evaluated {
    const part = (selector: Selector): Evaluated => {
      if (selector === "inputs") return this.inputs();
      return selector === "locals" ? this.#remembered("(locals)", () => this.#allLocals()) : UNKNOWN;
    };
    return input(makeUnknown({ part, isObject: true }), this.file.path);
  }

  /** Another file, as one that stands for itself. */
  read(path: string): Configuration | undefined {
    return configurationAt(posix.resolve(this.folder, path), this.config, this.unit);
  }

  /** Undefined for an argument that is missing, or is no known string. */
  textOf(attribute: Pick<Attribute, "value"> | undefined): string | undefined {
    const data = attribute && this.scope.evaluate(attribute.value).data;
    return data?.kind === "string" ? data.value : undefined;
  }

  #remembered(name: string, workOut: () => Evaluated): Evaluated {
    // Locals can refer to themselves, and files can read each other.
    return recall(this.#values, name, workOut, { inCycle: UNTRACED });
  }

  /** `dependency`, `feature` and `values` come from outside these files. */
  #named(name: string): Evaluated {
    if (name === "include") return this.#exposed();
    const part = (selector: Selector): Evaluated =>
      selector === ANY_MEMBER ? UNTRACED : this.#local(String(selector));
    return name === "local" ? input(makeUnknown({ part }), name) : this.#unknown(name);
  }

  #local(name: string): Evaluated {
    const { file, scope } = this;
    const attribute = this.#locals().get(name);
    const reference = asName(`local.${name}`);
    if (!attribute) return this.#unknown(reference);
    const hop = { kind: "local", name: reference, file, span: attribute.name } as const;
    return this.#remembered(reference, () => via(hop, evaluateArgument({ file, attribute }, scope)));
  }

  #allLocals(): Evaluated {
    if (this.file.errors.length > 0) return this.#unknown("locals");
    const entries = [...this.#locals().keys()].map((name) => [name, this.#local(name)] as const);
    return withOrigin(makeObject(new Map(entries)), { kind: "derived", from: [] });
  }

  #exposed(): Evaluated {
    const entries = this.includes().map(
      ({ name, configuration }) => [name, configuration?.value() ?? this.#unknown(`include.${name}`)] as const,
    );
    const byName = new Map(entries);
    return byName.get("") ?? withOrigin(makeObject(byName), { kind: "derived", from: [] });
  }

  #ownInputs(): Evaluated {
    const { file, scope } = this;
    if (file.errors.length > 0) return this.#unknown("inputs");
    const attribute = attributeOf(file.body, "inputs");
    if (!attribute)
      return withOrigin(NULL, { kind: "absent", from: withOrigin(UNKNOWN, { kind: "file", file }), step: "inputs" });
    const value = assigned({ file, attribute }, scope);
    return ["object", "map", "null", "unknown"].includes(value.data.kind) ? value : unknownFrom({ from: [value] });
  }

  #include(block: Block): Include {
    const written = this.textOf(attributeOf(block.body, "path"));
    const path = written === undefined ? undefined : posix.resolve(this.folder, written);
    const file = path === undefined ? undefined : this.read(path)?.file;
    const strategy = attributeOf(block.body, "merge_strategy");
    return {
      block,
      name: block.labels[0]?.text ?? "",
      path,
      configuration: file && new Configuration(file, this.config, this.unit, this),
      strategy: strategy ? this.textOf(strategy) : "shallow",
    };
  }

  #unknown(name: string): Evaluated {
    return input(UNKNOWN, `${this.file.path} ${name}`);
  }
}
