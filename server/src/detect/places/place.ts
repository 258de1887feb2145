// The place decides whether a value may be shown. Plans, code and documents are all walked with these same steps.
import { getOrCreate } from "../../base/collections";
import { extended, type Path, type Step } from "../../base/path";
import { type FieldAt, labelOfPath, labelOfSetting } from "../chart-settings";
import { classify } from "../classify";
import { secretsInWords } from "../forms/argument-lists";
import { isDescriptive, isNamedLikeCredential, isNameOfCredential } from "../masked-names";
import { kindOfName, mentionsPublicThing } from "../names";
import { ANY_VALUE, labelInRecord, SECRET_SWITCH, type Surroundings } from "../neighbours";
import { isPlainlyPublic } from "../plain-values";
import { COMMAND_SIGN } from "../text/commands";

/** A mark hides all that is there. A name is only a hint, so it leaves what is plainly no secret. */
export type Protection = "marked" | "named";

/** A place, as a walk reaches it. */
export interface Spot {
  readonly path: Path;
  /** The argument or key, or for the `value` of a pair, what its `name` says. */
  readonly name: string;
  readonly protection?: Protection;
  /** The mark is on a collection around it. */
  readonly isMember: boolean;
}

/** Whether a plan, a schema, the code or a provider fact marks a path. */
export type Marks = (path: Path) => boolean;

/** The other parts of the record or the list that a part is in. */
export interface Neighbours extends Surroundings {
  readonly keys: () => Iterable<Step>;
  readonly textAt: (step: Step) => string | undefined;
  readonly fieldAt: FieldAt;
}

export const NO_MARKS: Marks = () => false;
export const TOP: Spot = { path: [], name: "", isMember: false };

const PAIR_NAME = /^(?:name|key|variable|secret_name|parameter_?(?:key|name)|option_?name|header(?:_name)?)$/i;
const PAIR_VALUE = /^(?:plaintext_|insecure_|parameter_?|header_?|string_?)?values?$/i;
const KUBERNETES_PAYLOAD = /^(?:data|stringData)$/;
/** Capitals, small letters and digits in one run, as few ids have them and most keys do. */
const GENERATED_KEY = /^(?=.*[a-z])(?=.*[A-Z])(?=.*\d)[A-Za-z\d+/]{20,200}={0,2}$/;
const HOOK_URL = /^https?:\/\/\S*hook\S*\/([\w-]{16,})\/?$/i;
/** In words before the one that is judged. */
const LONGEST_COMMAND = 12;

/** `label` is the name that a neighbour gives to the part, as `labelOf` finds it. */
export function inside(outer: Spot, step: Step, marks: Marks = NO_MARKS, label?: string): Spot {
  const path = extended(outer.path, step);
  const name = label ?? (typeof step === "string" ? step : outer.name);
  if (outer.protection === "marked") return { path, name, protection: "marked", isMember: true };
  if (marks(path)) return { path, name, protection: "marked", isMember: false };
  const isNamed = isNamedLikeCredential(name) || (outer.protection === "named" && !isDescriptive(name));
  return { path, name, protection: isNamed ? "named" : undefined, isMember: false };
}

/** The place of a variable, an output or anything else that is a value by itself. */
export function spotNamed(name: string, marks: Marks = NO_MARKS): Spot {
  const protection = marks([]) ? "marked" : isNamedLikeCredential(name) ? "named" : undefined;
  return { ...TOP, name, protection };
}

const labelledKeys = new Map<string, boolean>();
const MOST_KEYS_KEPT = 4096;

/** False for most keys, whatever their neighbours are. */
export function mayHaveLabel(step: Step): boolean {
  if (typeof step === "number") return true;
  if (labelledKeys.size > MOST_KEYS_KEPT) labelledKeys.clear();
  return getOrCreate(labelledKeys, step, takesLabel);
}

function takesLabel(key: string): boolean {
  return KUBERNETES_PAYLOAD.test(key) || PAIR_VALUE.test(key) || key.endsWith(".value") || ANY_VALUE.test(key);
}

/** In `{ name = "API_KEY", value = "…" }`, `["--password", "…"]` and `["db_password", "…"]`, a neighbour names the part at `step`. */
export function labelOf(step: Step, around: Neighbours): string | undefined {
  const { textAt, fieldAt } = around;
  if (typeof step === "number") {
    const option = textAt(step - 1) ?? "";
    const isPair = step === 1 && textAt(2) === undefined && !isNamedLikeCredential(textAt(1) ?? "");
    const isLabel = (isPair ? /^[\w.-]+$/ : /^--?[\w-]+$/).test(option);
    return isLabel && isNameOfCredential(option)
      ? option
      : (labelOfSetting(step, fieldAt) ?? labelInCommand(step, textAt));
  }
  if (!mayHaveLabel(step)) return undefined;
  if (KUBERNETES_PAYLOAD.test(step)) return textAt("kind") === "Secret" ? "secret" : undefined;
  return (PAIR_VALUE.test(step) ? labelOfPair(around) : labelOfPath(step, textAt)) ?? labelInRecord(step, around);
}

function labelOfPair({ keys, textAt }: Neighbours): string | undefined {
  if ([...keys()].some((key) => SECRET_SWITCH.test(String(key)) && textAt(key) === "true")) return "secret_value";
  const names = [...keys()].flatMap((key) => (PAIR_NAME.test(String(key)) ? (textAt(key) ?? []) : []));
  return names.find(isNamedLikeCredential);
}

/** In `["redis-cli", "-a", "…"]`, the words before an item show what it is. */
function labelInCommand(index: number, textAt: (step: Step) => string | undefined): string | undefined {
  const [previous = "", word = ""] = [textAt(index - 1), textAt(index)];
  const isAtOption = /^--?\w/.test(previous) || /^-\w\S/.test(word);
  if (!isAtOption && (index === 0 || index > LONGEST_COMMAND || !startsCommand(textAt))) return undefined;
  const first = Math.max(0, index - LONGEST_COMMAND);
  const words = Array.from({ length: index + 1 - first }, (_, at) => textAt(first + at) ?? "unknown");
  return secretsInWords(words).some((secret) => first + secret.index === index) ? "password" : undefined;
}

/** The program may come after a word such as `CMD` or `sudo`. */
function startsCommand(textAt: (step: Step) => string | undefined): boolean {
  return COMMAND_SIGN.test([0, 1, 2, 3].map((index) => `${textAt(index)?.slice(-40) ?? ""} `).join(""));
}

/** Whether a string or a number in this place is kept from view. */
export function hides(spot: Spot, text: string): boolean {
  const { protection, name } = spot;
  if (protection === undefined) return isGeneratedKey(spot, text);
  return protection === "marked" || !isPlainlyPublic(text, name);
}

/** Where the name says too little, the value decides. A list of generated words is one of ids. */
function isGeneratedKey({ name, path }: Spot, text: string): boolean {
  const hook = HOOK_URL.exec(text)?.[1];
  if (hook !== undefined) return classify(hook) === "random";
  const isKey = /keys?$/i.test(name)
    ? /^[\w+=-]{12,}$/.test(text)
    : typeof path.at(-1) === "string" && GENERATED_KEY.test(text);
  return (
    isKey &&
    kindOfName(name) !== "public" &&
    !mentionsPublicThing(name) &&
    classify(text) === "random" &&
    !isEncodedText(text)
  );
}

function isEncodedText(text: string): boolean {
  return /^[ -~\s]+$/.test(Buffer.from(text, "base64").toString("latin1"));
}
