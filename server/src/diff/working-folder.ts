// Much code names things after `basename(path.cwd)`. A plan doesn't record its folder, but its values can prove the name.
import { posix } from "node:path";
import { parseAddress } from "../base/address";
import { valueIn } from "../eval/evaluate";
import { Config } from "../modules/config";
import type { Plan } from "../plan/model";
import { asString, partOf, partsOf, type Value } from "../value/value";

/** Stands on both sides of the name, to show where all of it lands. */
const FENCE = "0q7z";
const MOST_INSTANCES = 100;

/** The root folder's name, if some planned value holds it where the code puts it. CI may plan under another name. */
export function provenFolderName(code: Config, plan: Plan): string | undefined {
  const { folder, files, inputs } = code;
  const name = posix.basename(folder);
  const fenced = new Config(
    folder,
    files,
    inputs && { ...inputs, folderName: () => FENCE + name + FENCE },
    (path) => code.moduleIn(path),
    code,
  );
  const changed = plan.changes.slice(0, MOST_INSTANCES);
  const unchanged = (plan.unchanged ?? []).slice(0, MOST_INSTANCES);
  const isProven =
    changed.some(({ address, planned }) => proves(valueIn(fenced.find(address)), planned)) ||
    unchanged.some((instance) => {
      const [address, planned] = [parseAddress(instance), plan.valuesOfUnchanged?.(instance)];
      return address && planned && proves(valueIn(fenced.find(address)), planned);
    });
  return isProven ? name : undefined;
}

function proves(fenced: Value, planned: Value): boolean {
  if (fenced.kind !== "string") return partsOf(fenced).some(([step, part]) => proves(part, partOf(planned, step)));
  const pieces = fenced.value.split(FENCE);
  return pieces.length > 2 && pieces.join("") === asString(planned);
}
