// Redacts the entries of plans and states. Only the insides of values change, so whole JSON stays valid.
import type { Span } from "../../base/position";
import { isPlainlyPublic } from "../../detect/plain-values";
import { merged } from "../../detect/replace";
import type { Schema } from "../../facts/schema";
import type { FileSecrets } from "../file-secrets";
import { partsOf } from "../parts";
import type { Placeholders } from "../placeholders";
import { NotRedactable } from "../refusal";
import { Scans } from "../scans";
import type { Source } from "../source";
import { straysIn } from "../strays";
import type { Entry, JsonPart } from "./entries";
import { fieldsOf } from "./fields";
import { contentOf, Hits, protectedPartsIn } from "./hits";
import { FileMarks } from "./marks";
import { isBoolean, unescaped } from "./syntax";
import type { Field } from "./values";

/** A shorter member of a marked collection, such as "tcp" or 443, stands elsewhere by chance. */
const SHORTEST_TELLING = 4;
const WORD = /^[A-Za-z_]\w*$/;
/** Where Terraform wrote none of these, it had no marks yet. */
const MASK = /"(?:after_sensitive|sensitive_values|sensitive_attributes)"/;

export class JsonRedactor {
  /** Every entry of the file must be noted here before any is learned from. */
  readonly marks = new FileMarks();
  readonly #scans = new Scans();

  constructor(
    private readonly secrets: FileSecrets,
    private readonly placeholders: Placeholders,
    private readonly schemas: readonly Schema[],
  ) {}

  async learn(source: Source): Promise<void> {
    for await (const part of partsOf(source.read())) if (part.part === "entry") this.#learn(part.entry);
  }

  /** Learns from another file, as far as that can be read. */
  async salvage(source: Source): Promise<void> {
    for await (const part of readablePartsOf(source)) this.marks.note(part);
    for await (const part of readablePartsOf(source)) if (part.part === "entry") this.#learn(part.entry);
  }

  rewrite(part: JsonPart): string {
    return part.part === "entry" ? this.#rewrite(part.entry) : part.part === "frame" ? part.text : "";
  }

  #learn(entry: Entry): void {
    const evident = this.#scans.credentialsIn(entry.text).filter(({ isEvident }) => isEvident);
    const hits = new Hits(entry.text, [...evident, ...straysOf(entry)]);
    for (const { node, role, spot } of fieldsOf(entry, this.marks, this.schemas)) {
      if (!node.isWhole || node.text === "" || isBoolean(node)) continue;
      // A variable's value goes to places that don't say where it came from.
      if (role === "marked" || (role === "unseen" && entry.kind === "input")) {
        const isAlone = node.kind === "string" && spot?.isMember === false;
        if (isAlone || node.text.length >= SHORTEST_TELLING) this.secrets.learn(node.text);
      } else if (role === "named") {
        this.secrets.learnIfTelling(node.text, spot?.name ?? "");
      } else if (role === "value" || role === "unseen") {
        for (const { start, end } of hits.within(node)) this.secrets.learn(unescaped(entry.text.slice(start, end)));
        for (const { text, name } of protectedPartsIn(node, entry.text)) this.secrets.learnIfTelling(text, name);
      }
    }
  }

  #rewrite(entry: Entry): string {
    const { text } = entry;
    const copies = this.secrets.copiesIn(text);
    const found = this.#scans
      .credentialsIn(text)
      .filter((one) => !isPlainlyPublic(text.slice(one.start, one.end), one.name));
    const all = new Hits(text, [...copies, ...found, ...straysOf(entry)]);
    // A word that names an attribute or an instance is no copy, though a secret is the same word.
    const telling = copies.filter(({ start, end, mayBeChance }) => !mayBeChance || !WORD.test(text.slice(start, end)));
    const inNames = new Hits(text, [...telling, ...found.filter(({ isEvident }) => isEvident)]);
    const fields = fieldsOf(entry, this.marks, this.schemas).sort((one, other) => one.node.start - other.node.start);
    let [result, copied] = ["", 0];
    for (const field of fields) {
      for (const span of this.#secretsOf(field, text, field.role === "value" ? all : inNames)) {
        result += text.slice(copied, span.start) + this.#placeholder(field, text.slice(span.start, span.end));
        copied = span.end;
      }
    }
    return result + text.slice(copied);
  }

  #secretsOf(field: Field, text: string, hits: Hits): Span[] {
    const { node, role } = field;
    const whole = node.text === "" ? [] : [contentOf(node)];
    switch (role) {
      case "value":
        if (isBoolean(field.node)) return [];
        if (node.text.length >= SHORTEST_TELLING && this.secrets.has(node.text)) return whole;
        return merged([...hits.within(node), ...protectedPartsIn(node, text)]);
      case "key":
        return hits.within(node);
      case "address":
        return hits.within(node).filter((span) => isInInstanceKey(text.slice(node.start, span.start)));
      default:
        return whole;
    }
  }

  #placeholder(field: Field, written: string): string {
    if (field.node.kind === "string") return this.placeholders.replace(unescaped(written));
    return isBoolean(field.node) ? `"${this.placeholders.replace(written)}"` : this.placeholders.replace(written, true);
  }
}

async function* readablePartsOf(source: Source): AsyncGenerator<JsonPart> {
  try {
    for await (const part of partsOf(source.read())) if (part.part !== "text" && part.part !== "excerpt") yield part;
  } catch (error) {
    if (!(error instanceof NotRedactable)) throw error;
  }
}

function isInInstanceKey(before: string): boolean {
  return before.lastIndexOf('[\\"') > before.lastIndexOf('\\"]');
}

function straysOf({ kind, text }: Entry): Span[] {
  return kind === "resource" && !MASK.test(text) ? straysIn(text, false) : [];
}
