export type RuleId = `${"drift" | "lifecycle" | "secret"}/${string}`;

export type Severity = "error" | "warning" | "info";

/** `certain` only when the plan or the code proves it. A `likely` finding's message names the other reading. */
export type Confidence = "certain" | "likely";

/**
 * Why an attribute changes: a rule's reason, the author's edit (`intended`), or the provider's own bookkeeping that
 * follows from another change to the resource (`computed`).
 */
export type Cause = RuleId | "intended" | "computed" | "unexplained";
