// The settings of a provider that go into each of its resources.
import type { Path } from "../base/path";

export interface ProviderDefaults {
  /** The map in the `provider` block. */
  readonly setting: Path;
  /** The resource's argument that is laid over it. */
  readonly own: string;
  /** The attributes that hold the result. */
  readonly merged: readonly [string, ...string[]];
  /** The data source that gives the setting back. */
  readonly dataSource: string;
  /** The refresh drops a key of the resource's that equals its default, unless the state has that value. */
  readonly dropsRepeats: boolean;
}

export const PROVIDER_DEFAULTS: readonly ProviderDefaults[] = [
  {
    setting: ["default_tags", 0, "tags"],
    own: "tags",
    merged: ["tags_all"],
    dataSource: "aws_default_tags",
    dropsRepeats: true,
  },
  {
    setting: ["default_labels"],
    own: "labels",
    merged: ["terraform_labels", "effective_labels"],
    dataSource: "google_client_config",
    dropsRepeats: false,
  },
];

export function defaultsSetBy(name: string): ProviderDefaults | undefined {
  return PROVIDER_DEFAULTS.find(({ setting }) => setting[0] === name);
}
