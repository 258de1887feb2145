import { oncePer } from "../../base/query";
import type { PlanDocument } from "../../plan/model";
import type { Credential } from "../credential";
import { overlappingCredentialsIn } from "../scan";

/** Those in its text, which may overlap. A rule and the output mask both need them, and a log outlives many edits of the code. */
export const credentialsOfDocument = oncePer((document: PlanDocument): readonly Credential[] =>
  overlappingCredentialsIn(document.text ?? ""),
);
