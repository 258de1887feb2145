// A stream is read in pieces. This tells what is open at a point of one, so that the reading can go on from there.
import { Layer } from "../../base/layer";
import type { Span } from "../../base/position";
import { isSecretPlace } from "./covers";
import { isAt, skipBlanks } from "./cursor";
import { decoded } from "./encodings";
import { Exchanges } from "./exchanges";
import { FARTHEST_SIBLING, type Field } from "./fields";
import { leadOf } from "./labels";
import { withoutMargins } from "./margins";
import { MOST_FOREIGN_LINES } from "./outline";
import { fieldsIn, MOST_QUOTINGS } from "./reader";
import { valueSpan } from "./site";

/** A field around a point. Its span is in the piece's own text, and starts before its name. */
interface Opening extends Span {
  /** The short fields before it, which may say what it is, and its own text up to its value. */
  readonly head: () => string;
}

const PLAIN_ENTRY = /\{"@|[^\n[]{0,200}\[(?:TRACE|DEBUG|INFO|WARN|ERROR)\] +(?!(?:provider|plugin)\.\S+ \W)[A-Za-z]/y;
const LONGEST_SIBLING = 400;
/** A field that starts this close to a bookmark is read again from its start. */
const NEAR = 2048;

export class Bookmarks {
  readonly #layer: Layer;
  readonly #fields: readonly Field[];

  /** It is asked about no point before `earliest`. */
  constructor(
    private readonly text: string,
    earliest: number,
  ) {
    this.#layer = withoutMargins(new Layer(text).slice({ start: quietPointBefore(text, earliest), end: text.length }));
    this.#fields = [...fieldsIn(this.#layer.text)].flatMap(({ members }) => members);
  }

  /** The outermost first. One that the text cuts off ends with it. */
  openAt(at: number): Span[] {
    return this.#around(at, this.#layer, this.#fields, 0).filter(({ end }) => at < end);
  }

  /** The text from about here on, after a preamble that opens the same fields and calls. It is no part of the stream. */
  resume(at: number): { readonly preamble: string; readonly from: number } {
    const around = this.#around(at, this.#layer, this.#fields, 0);
    const near = around.findIndex(({ start }) => at - start <= NEAR);
    const from = around[near]?.start ?? this.#beforeEscape(at);
    const open = near === -1 ? around.filter(({ end }) => at < end) : around.slice(0, near);
    const heads = open.map(({ head }) => head()).join("");
    return { preamble: new Exchanges(this.text.slice(0, from)).recap() + heads, from };
  }

  /** The last field to start before the point, and so on inside it. Only the innermost may have ended. */
  #around(at: number, layer: Layer, fields: readonly Field[], quotings: number): Opening[] {
    const index = this.#indexAt(at, layer, fields);
    const field = fields[index];
    if (!field) return [];
    const { start, end } = layer.original({ start: leadOf(layer.text, field), end: endOf(layer.text, field) });
    const opening = { start, end, head: () => this.#headOf(layer, fields, index) };
    if (at >= end || field.kind === "bare" || quotings >= MOST_QUOTINGS) return [opening];
    if (field.kind === "group") return [opening, ...this.#around(at, layer, field.members, quotings)];
    const inner = withoutMargins(decoded(layer.slice(field), field.encoding));
    const members = [...fieldsIn(inner.text)].flatMap((root) => root.members);
    return [opening, ...this.#around(at, inner, members, quotings + 1)];
  }

  /** What reads as fields inside a long password is still the password. */
  #indexAt(at: number, layer: Layer, fields: readonly Field[]): number {
    const originOf = (position: number): number => layer.original({ start: position, end: position }).start;
    const last = fields.findLastIndex(({ from }) => originOf(from) <= at);
    const named = fields.findLastIndex(
      ({ kind, name }, index) => index <= last && kind === "bare" && isSecretPlace(name),
    );
    const secret = fields[named];
    return secret && at < originOf(endOf(layer.text, secret)) ? named : last;
  }

  #headOf(layer: Layer, fields: readonly Field[], index: number): string {
    const run = fields.slice(Math.max(0, index - FARTHEST_SIBLING), index + 1);
    const spans = run.flatMap((field, position): Span | [] => {
      const next = run[position + 1];
      const start = leadOf(layer.text, field);
      if (!next) return { start, end: field.kind === "block" ? skipBlanks(layer.text, field.start) : field.start };
      const end = leadOf(layer.text, next);
      return start < end && end - start <= LONGEST_SIBLING ? { start, end } : [];
    });
    return spans
      .map((span) => layer.original(span))
      .map(({ start, end }) => this.text.slice(start, Math.min(end, start + NEAR)))
      .join("");
  }

  #beforeEscape(at: number): number {
    let from = at;
    while (at - from < NEAR && this.text[from - 1] === "\\") from--;
    return from;
  }
}

/** After a run of a log's plain entries no body is open, so what comes before need not be read. */
function quietPointBefore(text: string, at: number): number {
  let [end, run] = [text.lastIndexOf("\n", at), 0];
  while (end > 0 && run <= MOST_FOREIGN_LINES) {
    const start = text.lastIndexOf("\n", end - 1) + 1;
    run = isAt(PLAIN_ENTRY, text, start) ? run + 1 : 0;
    end = start - 1;
  }
  return Math.max(0, end);
}

function endOf(text: string, field: Field): number {
  return field.kind === "group" ? Math.min(field.end, text.length) : valueSpan(text, field).end;
}
