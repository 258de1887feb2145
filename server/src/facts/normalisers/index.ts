import { duration, instant, numberText, quantity } from "./amounts";
import { jsonLayout, policyShape } from "./documents";
import type { Normaliser, Site } from "./normaliser";
import { base64, ipForm, letterCase, lineEndings, outerSpace, trailingDot } from "./spellings";
import { yamlLayout } from "./yaml";

/** The plainest difference comes first, since the message names the first that explains the two spellings. */
const NORMALISERS: readonly Normaliser[] = [
  outerSpace,
  lineEndings,
  letterCase,
  trailingDot,
  numberText,
  duration,
  quantity,
  instant,
  ipForm,
  base64,
  jsonLayout,
  policyShape,
  yamlLayout,
];

export function normaliserFor(remote: string, planned: string, site: Site): Normaliser | undefined {
  return NORMALISERS.find((normaliser) => normaliser.appliesTo(site) && normaliser.isSame(remote, planned, site));
}
