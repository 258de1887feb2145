import { text } from "../base/text";
import type { ChangedResource } from "../diff/changed-resource";
import type { Fix } from "./fix";
import { setLifecycleFlag } from "./lifecycle-flag";
import { objectionToSteering } from "./trial/side-effects";

export function preventDestroy({ block, change, changes }: ChangedResource): Fix {
  return {
    kind: "prevent-destroy",
    build() {
      // The flag doesn't guard a deposed object.
      const edits = change.deposed === undefined ? setLifecycleFlag(block, "prevent_destroy") : undefined;
      const title = text`Set ${"prevent_destroy"}, so that any plan to destroy this fails`;
      return (
        edits && (objectionToSteering(changes.code, edits) ?? { title, preference: "optional", edits, needs: "plan" })
      );
    },
  };
}
