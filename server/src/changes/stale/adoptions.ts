// The places in the code that now give the remote value, where the plan would have changed it.
import { once } from "../../base/collections";
import { evaluate, valueIn } from "../../eval/evaluate";
import { type Hop, trailOf } from "../../eval/origin";
import { headerOf } from "../../hcl/query";
import { Config } from "../../modules/config";
import type { Argument, Declaration } from "../../modules/module";
import { agrees } from "../../value/agree";
import { leafDiffs, partDiffs } from "../diff";
import { isFixedInCode } from "../fixed-in-code";
import type { PlannedChanges } from "../planned-changes";

export class Adoptions {
  readonly #places = once(() => this.#search());

  constructor(private readonly changes: PlannedChanges) {}

  /** For an attribute of a resource, be it still written or not. */
  hasAttribute(declaration: Declaration, name: string): boolean {
    return this.#places().has(attributeKey(declaration, name));
  }

  /** For a module's input, a default or a line of a variable file. */
  hasArgument({ file, attribute }: Argument): boolean {
    return this.#places().has(hopKey({ file, span: attribute.name }));
  }

  hasVariable({ file, block }: Declaration): boolean {
    return this.#places().has(hopKey({ file, span: headerOf(block) }));
  }

  #search(): Set<string> {
    const { plan, code, all, refreshed } = this.changes;
    // The question is what the files give now, whenever they were written.
    const edited = new Config(code.folder, code.files, { variables: plan.variables, isEditedSince: () => true });
    const places = new Set<string>();
    for (const resource of [...all, ...refreshed]) {
      const block = ["update", "replace"].includes(resource.change.action) && edited.find(resource.change.address);
      if (!block) continue;
      for (const diff of partDiffs(resource.diffAt([])).flatMap(leafDiffs)) {
        if (!agrees(valueIn(block, diff.path), diff.remote, "any order") && !isFixedInCode(diff)) continue;
        places.add(attributeKey(block.declaration, String(diff.path[0])));
        for (const hop of trailOf(evaluate(block, diff.path))) places.add(hopKey(hop));
      }
    }
    return places;
  }
}

function attributeKey({ file, name }: Declaration, attribute: string): string {
  return `${file.path} ${name} ${attribute}`;
}

function hopKey({ file, span }: Pick<Hop, "file" | "span">): string {
  return `${file.path} ${span.start}`;
}
