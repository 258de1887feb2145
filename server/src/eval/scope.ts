import type { ModuleInstance } from "../modules/instances";
import type { Expression, SourceFile } from "../syntax/syntax";
import type { Budget } from "./budget";
import type { Evaluated } from "./evaluated";
import type { Definition } from "./functions/definition";

/** Gives what a name stands for, if it stands for anything. */
export type Names = (name: string) => Evaluated | undefined;

/** A file, and what the names in it mean. */
export interface Scope {
  readonly file: SourceFile;
  readonly module: ModuleInstance;
  readonly budget: Budget;
  readonly names: Names;
  /** Those that come before Terraform's own, as in a Terragrunt file. */
  readonly functions?: ReadonlyMap<string, Definition>;
  evaluate(expression: Expression): Evaluated;
  /** With one more name, such as a loop's variable. */
  with(name: string | undefined, value: () => Evaluated): Scope;
  /** For another file, such as a template, which knows only these names. */
  within(file: SourceFile, names: Names, module?: ModuleInstance): Scope;
}

/** An expression where it stands. */
export interface Site<Kind extends Expression = Expression> {
  readonly expression: Kind;
  readonly scope: Scope;
}
