// Computed attributes that repeat an argument, and lose its sensitive mark on the way.
import { groupBy } from "../base/collections";
import type { Path } from "../base/path";

interface Echo {
  /** Absent for an attribute that many types have. */
  readonly type?: string;
  readonly attribute: string;
  readonly of: readonly string[];
  /** The part of the attribute that merges all those arguments. Without one, the echo has its argument's shape. */
  readonly mergedAt?: string;
}

const ECHOES: readonly Echo[] = [
  { type: "terraform_data", attribute: "output", of: ["input"] },
  { type: "kubernetes_manifest", attribute: "object", of: ["manifest"] },
  {
    type: "helm_release",
    attribute: "metadata",
    of: ["values", "set", "set_list", "set_sensitive"],
    mergedAt: "values",
  },
  { attribute: "tags_all", of: ["tags"] },
  { attribute: "effective_labels", of: ["labels"] },
  { attribute: "terraform_labels", of: ["labels"] },
];

const BY_ATTRIBUTE = groupBy(ECHOES, ({ attribute }): unknown => attribute);

function echoAt(type: string, path: Path): Echo | undefined {
  return BY_ATTRIBUTE.get(path[0])?.find((row) => (row.type ?? type) === type);
}

/** Where the arguments have the value that stands at a path. Empty for a path that repeats nothing. */
export function originsOf(type: string, path: Path): Path[] {
  const echo = echoAt(type, path);
  if (!echo) return [];
  const rest = path.slice(1);
  if (echo.mergedAt === undefined) return echo.of.map((argument) => [argument, ...rest]);
  return rest.includes(echo.mergedAt) ? echo.of.map((argument) => [argument]) : [];
}

/** As `originsOf`, and also for a value that holds the merged part. */
export function originsWithin(type: string, path: Path): Path[] {
  const part = echoAt(type, path)?.mergedAt;
  const holdsPart = part !== undefined && path.slice(1).every((step) => typeof step === "number");
  return originsOf(type, holdsPart ? [...path, part] : path);
}
