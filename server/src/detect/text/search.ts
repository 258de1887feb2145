// Walks the fields of a text, and those of each document that is quoted in it, and collects the secret ones.
import { Layer } from "../../base/layer";
import type { Span } from "../../base/position";
import { throwIfCancelled } from "../../base/cancellation";
import { once } from "../../base/query";
import type { Credential } from "../credential";
import { secretsInWords } from "../forms/argument-lists";
import { commandSecretsIn } from "../forms/idioms";
import { kindOfName } from "../names";
import { secretCellsIn } from "./columns";
import { type Cover, inheritedCoverOf, ownCoverOf } from "./covers";
import { linesOf, trimmed } from "./cursor";
import { decoded } from "./encodings";
import { Exchanges, type Message } from "./exchanges";
import { type Bare, type Enclosed, type Group, isYamlItem } from "./fields";
import { headerSecretsIn } from "./headers";
import { withoutMargins } from "./margins";
import { mentionsIn } from "./mentions";
import { DEEPEST } from "./outline";
import { payloadCoverOf } from "./payloads";
import { fieldsIn, MOST_QUOTINGS } from "./reader";
import { type Site, valueSpan } from "./site";
import { strengthIn } from "./verdicts";

/** The fields inside a longer value with no quotes are masked with it, and not judged one by one. */
const LONGEST_REREAD = 512;
/** Every line of a log has a time and a place in Go's source, whose colons part no fields. */
const MAY_HOLD_MORE = /=|:(?!(?<=\d\d:|\.go:)\d)|<\w|\\|%22|(?:^| )-|&quot;|&lt;/;
const UNREAD: Cover = { name: "", through: "guess" };

/** Finds credentials by their form. It is given each text that decoding has changed. */
type FormFinder = (text: string) => Credential[];

export class FieldSearch {
  readonly found: Credential[] = [];
  readonly #exchanges: () => Exchanges;

  constructor(
    private readonly text: string,
    private readonly findForms: FormFinder,
  ) {
    this.#exchanges = once(() => new Exchanges(text));
  }

  run(): void {
    const layer = withoutMargins(new Layer(this.text));
    throwIfCancelled();
    for (const credential of betweenFieldsIn(layer.text)) this.add(layer, credential);
    throwIfCancelled();
    for (const root of fieldsIn(layer.text)) {
      new Walk(this, layer, 0).members(root, undefined, undefined, 0);
      throwIfCancelled();
    }
  }

  readQuoted(outer: Layer, field: Enclosed, quotings: number): void {
    if (!MAY_HOLD_MORE.test(outer.text.slice(field.start, field.end))) return;
    if (quotings >= MOST_QUOTINGS) {
      this.add(outer, { ...field, what: "a secret", strength: "faint" });
      return;
    }
    const written = outer.slice(field);
    const plain = decoded(written, field.encoding);
    const layer = plain === written ? written : withoutMargins(plain);
    if (plain !== written)
      for (const credential of [...this.findForms(layer.text), ...betweenFieldsIn(layer.text)])
        this.add(layer, credential);
    for (const root of fieldsIn(layer.text)) new Walk(this, layer, quotings + 1).members(root, undefined, undefined, 0);
  }

  /** Line by line, so that what stands between the lines in the original stays. */
  add(layer: Layer, { start, end, what, strength, name, isLineOfKey }: Credential): void {
    for (const line of linesOf(layer.text, { start, end }))
      this.found.push({ ...layer.original(line), what, strength, name, isLineOfKey });
  }

  messageAt(layer: Layer, at: number): Message | undefined {
    return this.#exchanges().messageAt(layer.original({ start: at, end: at }).start);
  }
}

/** One pass over the fields of one text. */
class Walk {
  #maskedUpTo = 0;

  constructor(
    private readonly search: FieldSearch,
    private readonly layer: Layer,
    private readonly quotings: number,
  ) {}

  members(group: Group, outer: Site | undefined, cover: Cover | undefined, depth: number): void {
    const messageOf = once(() => this.search.messageAt(this.layer, group.start));
    group.members.forEach((field, index) => {
      const site = { text: this.layer.text, field, group, index, outer };
      const own = depth >= DEEPEST ? UNREAD : coverOf(site, cover, messageOf);
      if (field.kind === "group") this.members(field, site, own, depth + 1);
      else if (own && field.start >= this.#maskedUpTo) this.#judge(field, own);
      if (field.kind === "string" || field.kind === "block") this.search.readQuoted(this.layer, field, this.quotings);
    });
    this.#readAsCommand(group);
  }

  #readAsCommand(group: Group): void {
    const words = wordsOfList(group);
    if (words.length < 2) return;
    const spans = words.map((word) => valueSpan(this.layer.text, word));
    for (const { index, start, end } of secretsInWords(
      spans.map((span) => this.layer.text.slice(span.start, span.end)),
    )) {
      const offset = spans[index]?.start ?? 0;
      const span = { start: offset + start, end: offset + end };
      this.search.add(this.layer, { ...span, what: "a password", strength: "faint", name: "password" });
    }
  }

  #judge(field: Enclosed | Bare, cover: Cover): void {
    const { text } = this.layer;
    const span = trimmed(text, valueSpan(text, field));
    if (span.end - span.start > LONGEST_REREAD) this.#maskedUpTo = span.end;
    const value = this.layer.slice(span);
    const plain = field.kind === "bare" ? value : decoded(value, field.encoding);
    const parts = cover.payload === undefined ? headerSecretsIn(cover.name, plain.text) : undefined;
    if (parts) for (const part of parts) this.search.add(plain, part);
    else if (field.kind === "block")
      for (const line of linesOf(text, span)) this.#mask(field, cover, withoutSign(text, line));
    else this.#mask(field, cover, span, plain.text);
  }

  #mask(field: Enclosed | Bare, cover: Cover, span: Span, value = this.layer.text.slice(span.start, span.end)): void {
    const strength = strengthIn(cover, field, value);
    if (strength === undefined) return;
    const { name, payload } = cover;
    const what = payload ?? (kindOfName(name.replace(/s$/i, "")) === "password" ? "a password" : "a key or token");
    this.search.add(this.layer, {
      ...span,
      what,
      strength,
      name: name === "token" && field.name !== "" ? field.name : name,
    });
    // A line may go on after its value, and then only the first word tells how surely there is a secret.
    const word = strength === "faint" && field.kind === "bare" ? value.indexOf(" ") : -1;
    if (word > 0) this.#mask(field, cover, { start: span.start, end: span.start + word });
  }
}

/** A command, a sentence or a table may go on over several lines, so these too read a text that has no margins. */
function betweenFieldsIn(text: string): Credential[] {
  return [...commandSecretsIn(text), ...mentionsIn(text), ...secretCellsIn(text)];
}

/** What a word seems to hold, such as `a=b`, is left out. */
function wordsOfList({ closer, members }: Group): (Enclosed | Bare)[] {
  const items = closer === "]" ? members : members.filter(isYamlItem).flatMap((item) => item.members.slice(0, 1));
  return items.filter((item): item is Enclosed | Bare => item.name === "" && item.kind !== "group");
}

function coverOf(site: Site, inherited: Cover | undefined, messageOf: () => Message | undefined): Cover | undefined {
  // Code and plans have modules and resources that are named after what they make.
  if (site.group.name === "module_calls") return undefined;
  const payload = inherited?.payload === undefined ? payloadCoverOf(site, messageOf) : undefined;
  const own =
    site.field.kind === "group" && (payload ?? inherited?.payload) !== undefined ? undefined : ownCoverOf(site);
  return (payload?.through === "name" ? payload : (own ?? payload)) ?? (inherited && inheritedCoverOf(inherited, site));
}

/** In a plan's diff, each line of a heredoc has a sign. */
function withoutSign(text: string, { start, end }: Span): Span {
  return /^[-+~] /.test(text.slice(start, start + 2)) ? trimmed(text, { start: start + 1, end }) : { start, end };
}
