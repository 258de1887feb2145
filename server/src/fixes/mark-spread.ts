// A new sensitivity mark travels. Terraform refuses it in `for_each`, in an import's id, and in a root output that
// doesn't declare it.
import { type Address, blockAddress, withoutKeys } from "../base/address";
import { getOrCreate, groupBy, isDefined } from "../base/collections";
import type { Edit } from "../base/edit";
import { contains } from "../base/position";
import { text } from "../base/text";
import { isMentioned } from "../eval/dependents";
import { marksIn, SENSITIVE } from "../eval/evaluated";
import { rootVariablesOf } from "../eval/root-variables";
import { type Source, sourcesOf } from "../eval/sources";
import type { Config } from "../modules/config";
import { addressOf, type BlockInstance, keywordOf, nameOf } from "../modules/instances";
import { argumentOf, type Declaration } from "../modules/module";
import { isMarkedSensitive } from "../modules/sensitive";
import { setArgument } from "../syntax/edit/body";
import { realign } from "../syntax/edit/realign";
import { Secret } from "../value/secret";
import { HIDDEN, objectValue, type Value } from "../value/value";
import type { BuiltFix, Withheld } from "./fix";
import type { Surroundings } from "./surroundings";
import type { Alteration, Outcome, ValueAlteration } from "./trial/comparison";
import { edited, inAnyEnvironment } from "./trial/edited";
import { unsearchedIn } from "./trial/objections";
import { apartFrom, isHarmless, objectionAnywhere } from "./trial/side-effects";
import { tryEdits } from "./trial/trial";
import { setOffByUpdating } from "./trial/updates";

/** Each round follows the mark through one more resource that hands an argument on. */
const MOST_ROUNDS = 20;

export interface Marking {
  /** They have the fix's effect on marks, in the code alone. */
  readonly edits?: readonly Edit[];
  /** A root variable that the user is to set, and its value. */
  readonly given?: readonly [name: string, value: Value];
}

/** The fix, with the marks on root outputs that it calls for. It stands only if it changes marks and no value. */
export function withSpreadMark(
  code: Config,
  bare: BuiltFix,
  surroundings: Surroundings,
  { edits: marking = bare.edits, given }: Marking = {},
): BuiltFix | Withheld | undefined {
  const own = spreadOf(inAnyEnvironment(code), marking);
  const fix = withMarkedOutputs(code, bare, own);
  if (!fix || "withheld" in fix) return fix;
  const harmIn = (environment: Config): Outcome => {
    const values = changedValuesIn(environment, fix.edits, given);
    if (environment === code) return isHarmless(values) ? setOffBy(own, inAnyEnvironment(code)) : values;
    if (environment.folder === code.folder || values.alterations.length > 0) return values;
    const spread = spreadOf(environment, marking);
    // Another root module's outputs aren't this fix's to mark.
    const refusals = apartFrom(spread, (one) => !refusesMark(one) && !needsMark(one));
    return isHarmless(refusals) ? setOffBy(spread, environment) : refusals;
  };
  return objectionAnywhere(code, fix.edits, surroundings, harmIn) ?? fix;
}

/** The state records which arguments are marked, so Terraform updates each object that gains a mark. */
function setOffBy({ alterations }: Outcome, code: Config): Outcome {
  const updated = alterations
    .filter(gainsMark)
    .filter(({ block, before }) => ["resource", "module"].includes(keywordOf(block)) && !(before.marks & SENSITIVE));
  return setOffByUpdating(
    code,
    updated.map(({ block }) => block),
  );
}

function changedValuesIn(code: Config, edits: readonly Edit[], given: Marking["given"]): Outcome {
  if (!given) return tryEdits(code, edits, { ignoresMarks: true });
  const [name, value] = given;
  const variable = code.root.module.find(`var.${name}`);
  // One that a flag or a file sets keeps that value.
  const isSet =
    variable &&
    rootVariablesOf(code).sourceOf(variable)?.attribute !== argumentOf(variable.sections, "default")?.attribute;
  const variables = new Map(code.inputs?.variables);
  if (!isSet) variables.set(name, value);
  const trial = tryEdits(code, edits, { after: edited(code, edits, { variables }), ignoresMarks: true });
  return apartFrom(trial, ({ kind, block }) => kind === "variable" && block.declaration === variable);
}

function withMarkedOutputs(
  code: Config,
  fix: BuiltFix,
  { alterations, unsearched }: Outcome,
): BuiltFix | Withheld | undefined {
  if (unsearched !== undefined) return unsearchedIn(code, unsearched);
  const refusing = alterations.find(refusesMark)?.block;
  if (refusing) {
    return {
      withheld: text`${nameOf(refusing)} reads the value where Terraform takes no sensitive one, so change that first.`,
    };
  }
  const outputs = [...new Set(alterations.filter(needsMark).map(({ block }) => block.declaration))]
    .filter((output) => !isMarkedBy(fix, output))
    .map(markDeclaration);
  if (!outputs.every(isDefined)) return undefined;
  const edits = [...groupBy([...fix.edits, ...outputs.flat()], ({ file }) => file)].flatMap(([path, inFile]) => {
    const file = code.files.parse(path);
    return file ? realign(file, inFile) : inFile;
  });
  const unseen = alterations.find((one) => gainsMark(one) && keywordOf(one.block) === "module")?.block.declaration;
  const caution = unseen && text`${unseen.name} gets the value and may refuse a sensitive one, so run ${"init"} first.`;
  return { ...fix, edits, caution };
}

export function markDeclaration({ sections, ...declaration }: Declaration): Edit[] | undefined {
  const { file, block } = sections.findLast((section) => argumentOf([section], "sensitive")) ?? declaration;
  return setArgument(file, block, "sensitive", "true");
}

/** What reads an argument back gets its mark, and a mark inside a set covers all of it. */
function spreadOf(code: Config, edits: readonly Edit[]): Outcome {
  const marked = new Map<string, Map<string, Value>>();
  const attributesOf = (address: Address): Value => objectValue(marked.get(blockAddress(address)) ?? []);
  const carriers: BlockInstance[] = [];
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const trial = tryEdits(code, edits, { after: edited(code, edits, { attributesOf }), altered: carriers });
    const known = carriers.length;
    for (const { block, path } of trial.alterations.filter(gainsMark)) {
      if (!addressOf(block) || !isMentioned(block)) continue;
      const attributes = getOrCreate(marked, withoutKeys(nameOf(block)), () => new Map<string, Value>());
      if (attributes.size < attributes.set(String(path[0]), new Secret(HIDDEN)).size) carriers.push(block);
    }
    if (carriers.length === known) return trial;
  }
  return { alterations: [], unsearched: code.folder };
}

function isMarkedBy({ edits }: BuiltFix, { file, block }: Declaration): boolean {
  return edits.some(
    (edit) => edit.file === file.path && contains(block, edit) && /\bsensitive\b(?!\()/.test(edit.newText),
  );
}

function gainsMark(alteration: Alteration): alteration is ValueAlteration {
  if (alteration.kind !== "value") return false;
  // A module that is read whole doesn't show its outputs' marks, and differs only where one of them does.
  const isWholeModule = (source: Source): boolean =>
    source.kind === "block" &&
    source.path.length === 0 &&
    keywordOf(source.block) === "module" &&
    !!source.block.module.config.calledBy(source.block);
  return (marksIn(alteration.after) & SENSITIVE) !== 0 || sourcesOf(alteration.after).some(isWholeModule);
}

function needsMark(alteration: Alteration): boolean {
  const { block } = alteration;
  return gainsMark(alteration) && keywordOf(block) === "output" && !isMarkedSensitive(block.declaration);
}

function refusesMark(alteration: Alteration): boolean {
  const { block } = alteration;
  if (alteration.kind === "instances")
    return argumentOf(block.sections, "for_each") !== undefined && ((alteration.after?.marks ?? 0) & SENSITIVE) !== 0;
  if (!gainsMark(alteration)) return false;
  const { origin, marks } = alteration.after;
  return (origin.kind === "blocks" && (marks & SENSITIVE) !== 0) || ["import", "terraform"].includes(keywordOf(block));
}
