// A new sensitivity mark travels. Terraform refuses it in `for_each`, in an import's id, and in a root output that
// doesn't declare it.
import { type Address, blockAddress, withoutKeys } from "../base/address";
import { getOrCreate, groupBy, isDefined } from "../base/collections";
import type { Edit } from "../base/edit";
import { contains } from "../base/position";
import { text } from "../base/text";
import { isMentioned } from "../eval/dependents";
import { marksIn, SENSITIVE } from "../eval/evaluated";
import type { Config } from "../modules/config";
import { addressOf, type BlockInstance, keywordOf, nameOf } from "../modules/instances";
import { argumentOf, type Declaration } from "../modules/module";
import { isMarkedSensitive } from "../modules/sensitive";
import { setArgument } from "../syntax/edit/body";
import { realign } from "../syntax/edit/realign";
import { Secret } from "../value/secret";
import { HIDDEN, objectValue, type Value } from "../value/value";
import type { BuiltFix, Withheld } from "./fix";
import type { Alteration, Outcome, ValueAlteration } from "./trial/comparison";
import { edited, inAnyEnvironment } from "./trial/edited";
import { unsearchedIn } from "./trial/objections";
import { tryEdits } from "./trial/trial";

/** Each round follows the mark through one more resource that hands an argument on. */
const MOST_ROUNDS = 20;

/** The fix, with the marks on root outputs that it calls for. `marking` has the same effect, in the code alone. */
export function withSpreadMark(code: Config, fix: BuiltFix, marking = fix.edits): BuiltFix | Withheld | undefined {
  const { alterations, unsearched } = spreadOf(inAnyEnvironment(code), marking);
  if (unsearched !== undefined) return unsearchedIn(code, unsearched);
  const refusing = alterations.find(refusesMark)?.block;
  if (refusing) {
    return {
      withheld: text`${nameOf(refusing)} reads the value where Terraform takes no sensitive one, so change that first.`,
    };
  }
  const readers = [...new Set(alterations.filter(gainsMark).map(({ block }) => block.declaration))];
  const ofType = (type: string): Declaration[] => readers.filter(({ block }) => block.type.text === type);
  const outputs = ofType("output")
    .filter((output) => !isMarkedSensitive(output) && !isMarkedBy(fix, output))
    .map(markDeclaration);
  if (!outputs.every(isDefined)) return undefined;
  const edits = [...groupBy([...fix.edits, ...outputs.flat()], ({ file }) => file)].flatMap(([path, inFile]) => {
    const file = code.files.parse(path);
    return file ? realign(file, inFile) : inFile;
  });
  const [unseen] = ofType("module");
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
  return alteration.kind === "value" && (marksIn(alteration.after) & SENSITIVE) !== 0;
}

function refusesMark(alteration: Alteration): boolean {
  const { block } = alteration;
  if (alteration.kind === "instances")
    return argumentOf(block.sections, "for_each") !== undefined && ((alteration.after?.marks ?? 0) & SENSITIVE) !== 0;
  if (!gainsMark(alteration)) return false;
  const { origin, marks } = alteration.after;
  return (origin.kind === "blocks" && (marks & SENSITIVE) !== 0) || ["import", "terraform"].includes(keywordOf(block));
}
