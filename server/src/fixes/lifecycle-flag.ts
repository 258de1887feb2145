import type { Edit } from "../base/edit";
import type { BlockInstance } from "../modules/instances";
import { isLifecycleFlagSet, lifecycleArgument, lifecycleOwner } from "../modules/lifecycle";
import { setLifecycleArgument } from "../syntax/edit/lifecycle";

/** Undefined if the flag is set already, is worked out by an expression, or stands in code that isn't the user's. */
export function setLifecycleFlag(resource: BlockInstance | undefined, name: string): Edit[] | undefined {
  if (!resource?.module.isOwned || isLifecycleFlagSet(resource.declaration, name)) return undefined;
  const written = lifecycleArgument(resource.declaration, name)?.attribute.value;
  if (written && written.kind !== "bool") return undefined;
  const { file, block } = lifecycleOwner(resource.declaration, name);
  return setLifecycleArgument(file, block, name, "true");
}
