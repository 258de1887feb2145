// Whether a certain kind of expression can lie on the way to a value. This goes by names alone, so it errs towards
// yes, and is far cheaper than following the value.
import { getOrCreate } from "../base/collections";
import { childrenOf, expressionsIn, forEachArgumentsIn } from "../hcl/query";
import type { Expression } from "../hcl/syntax";
import { Budget } from "./budget";
import { instanceOf } from "./instances";
import { type Argument, argumentOf, type Declaration } from "./module";
import { assignmentOf } from "./references";
import type { BlockInstance, ModuleInstance } from "./term";

/** A reference such as `local.x`, or a block for what it repeats over. */
type Subject = string | Declaration;

export class Reach {
  readonly #verdicts = new Map<ModuleInstance, Map<Subject, boolean>>();
  readonly #budget = new Budget();

  constructor(private readonly isSought: (expression: Expression) => boolean) {}

  reachesBlock({ sections, scope }: BlockInstance): boolean {
    return sections.some(({ block }) => expressionsIn(block.body).some((value) => this.#reaches(value, scope.module)));
  }

  /** For an expression in the block. It may read `each` or an iterator, so what those go over counts too. */
  reachesPart(block: BlockInstance, expression: Expression): boolean {
    return this.#reaches(expression, block.scope.module) || this.#reachesCollections(block);
  }

  #reachesCollections({ declaration, sections, scope: { module } }: BlockInstance): boolean {
    return this.#remember(module, declaration, () =>
      sections.flatMap(({ block }) => forEachArgumentsIn(block)).some(({ value }) => this.#reaches(value, module)),
    );
  }

  #reaches(expression: Expression, module: ModuleInstance): boolean {
    if (this.isSought(expression)) return true;
    // As in `local["x"]`, where the name doesn't follow a dot.
    if (expression.kind === "variable") return /^(?:local|var|module)$/.test(expression.name);
    if (expression.kind === "get" && expression.target.kind === "variable") {
      const { target, name } = expression;
      return this.#remember(module, `${target.name}.${name}`, () => this.#lookInto(target.name, name, module));
    }
    return childrenOf(expression).some((child) => this.#reaches(child, module));
  }

  #remember(module: ModuleInstance, subject: Subject, search: () => boolean): boolean {
    const verdicts = getOrCreate(this.#verdicts, module, () => new Map<Subject, boolean>());
    return getOrCreate(verdicts, subject, () => {
      // Module calls can feed each other, and the search must end when it comes round again.
      verdicts.set(subject, true);
      return this.#budget.nested(search) ?? true;
    });
  }

  #lookInto(root: string, name: string, module: ModuleInstance): boolean {
    if (root === "local") return this.#reachesArgument(module.module.local(name), module);
    const declaration = module.module.find(`${root}.${name}`);
    if (!declaration) return false;
    if (root === "module") return this.#reachesOutputs(declaration, module);
    return root === "var" && this.#reachesValueOf(declaration, module);
  }

  #reachesValueOf(variable: Declaration, module: ModuleInstance): boolean {
    const { source, call } = assignmentOf(variable, module);
    return source && call ? this.reachesPart(call, source.attribute.value) : this.#reachesArgument(source, module);
  }

  #reachesOutputs(call: Declaration, parent: ModuleInstance): boolean {
    const child = parent.config.calledBy(instanceOf(call, parent));
    if (!child) return false;
    return child.module
      .all("output")
      .some(({ sections }) => this.#reachesArgument(argumentOf(sections, "value"), child));
  }

  #reachesArgument(argument: Argument | undefined, module: ModuleInstance): boolean {
    return argument !== undefined && this.#reaches(argument.attribute.value, module);
  }
}
