// Takes away what loggers, terminals and CI systems put around each line, so that a body reads as it was sent.
import { COLOUR_CODE } from "../../base/colours";
import type { Layer } from "../../base/layer";
import { once } from "../../base/query";

const CLOCK = String.raw`(?:\d{4}[-/]\d\d[-/]\d\d[T ])?\d\d:\d\d:\d\d(?:[.,]\d{1,9})?(?:Z|[+-]\d\d:?\d\d)?`;
const PLUGIN = String.raw`(?:provider|plugin)[.:][\w.-]{1,100}(?::(?: |(?=\r?$))|(?=\r?$))`;
/** GitHub Actions names the job and the step, and Docker Compose the service. */
const JOB_AND_STEP = String.raw`[^\t\n]{1,100}\t[^\t\n]{1,100}\t`;
const SERVICE = String.raw`[\w.-]{1,60} +\| `;
const TIME = String.raw`\ufeff?\[?${CLOCK}\]?(?: \d\d[OE]\+?)?(?: |(?=\r?$))`;
/** A line has any number of these, since each program that passes it on adds its own. */
const MARGINS = [
  `(?:${SERVICE})?${TIME}`,
  String.raw`\[(?:TRACE|DEBUG|INFO|WARN|ERROR)\](?: {1,2}${PLUGIN}| {1,2}(?=\S)| )`,
  // A provisioner, and Terragrunt.
  String.raw`[\w.[\]"-]{1,200} \((?:local|remote)-exec\): ?`,
  String.raw`(?:STDOUT|STDERR|INFO|DEBUG|WARN|ERROR) +(?:\[[^\]\n]{1,200}\] )?(?:terraform|tofu): ?`,
  // A log field of several lines, the fields after it, and the frame around a diagnostic.
  String.raw` {2}\|(?: |(?=\r?$))| {3}(?=@?[a-z][\w.]{0,80}=)|│ ?|\ufeff`,
];
const anyOf = (margins: readonly string[]): RegExp => new RegExp(`^(?:${margins.join("|")}){1,8}`, "gm");
const anyMargin = once(() => anyOf([JOB_AND_STEP + TIME, ...MARGINS]));
/** The search for a tab on each line takes most of the time, and few logs have any. */
const anyWithoutTabs = once(() => anyOf(MARGINS));
const MARGIN_SIGN = /\d:\d\d:\d|[|│\ufeff]|[A-Z]\] |(?:terraform|tofu|exec\)):/;

export function withoutMargins(layer: Layer): Layer {
  const plain = layer.replacing(COLOUR_CODE, "");
  if (!MARGIN_SIGN.test(plain.text)) return plain;
  return plain.replacing(plain.text.includes("\t") ? anyMargin() : anyWithoutTabs(), "");
}
