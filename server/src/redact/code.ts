// Where the secrets of HCL stand: in protected places, in what flows there, and in comments.
import { posix } from "node:path";
import { contains, type Span } from "../base/position";
import { protectedSpansOfText } from "../detect/places/protected-spans";
import { credentialsIn, evidentCredentialsIn } from "../detect/scan";
import { isCodeFile, isVariablesFile } from "../modules/files";
import { MEGABYTE } from "../plan/limits";
import { parseHcl } from "../syntax/parse";
import { FileSecrets } from "./file-secrets";
import type { KnownRoot } from "./knowledge";
import { moduleOf } from "./lone-module";
import type { Placeholders } from "./placeholders";
import { NotRedactable } from "./refusal";
import { copiesIn } from "./text";

/** Code is parsed whole. */
const MAX_SIZE = 16 * MEGABYTE;
const TOO_LARGE = `This code is larger than ${MAX_SIZE / MEGABYTE} MB, which is the limit.`;

export function isNamedAsCode(file: string): boolean {
  return isCodeFile(posix.basename(file)) || isVariablesFile(file) || /\.hcl(?:\.json)?$/.test(file);
}

export class CodeRedactor {
  constructor(
    private readonly secrets: FileSecrets,
    private readonly placeholders: Placeholders,
    private readonly roots: readonly KnownRoot[],
  ) {}

  async rewrite(pieces: AsyncIterable<string>, file: string): Promise<string> {
    const whole = await joined(pieces);
    const text = whole.replace(/^\ufeff/, "");
    const path = isNamedAsCode(file) ? file : `${file}.tf`;
    const alone = moduleOf(path, text);
    const own = new FileSecrets([this.secrets, alone.secrets]);
    for (const { start, end } of evidentCredentialsIn(text)) own.learn(text.slice(start, end));
    const spans = [...this.#placesIn(path, text, alone), ...copiesIn(text, own), ...credentialsIn(text)];
    return whole.slice(0, whole.length - text.length) + this.placeholders.replaceIn(text, spans);
  }

  #placesIn(path: string, text: string, alone: KnownRoot): Span[] {
    const placesBy = ({ code, secrets }: KnownRoot): Span[] => protectedSpansOfText(path, text, code, secrets);
    const owners = this.roots.filter(({ code }) => code.root.module.files.length > 0);
    // Alone, a var file loses every value. One whose variable a root declares is left to that root.
    const declared = (isVariablesFile(path) ? parseHcl(path, text).body.attributes : []).filter(({ name }) =>
      owners.some(({ code }) => code.root.module.find(`var.${name.text}`)),
    );
    const unexplained = placesBy(alone).filter((span) => !declared.some((attribute) => contains(attribute, span)));
    return [...unexplained, ...owners.flatMap(placesBy)];
  }
}

async function joined(pieces: AsyncIterable<string>): Promise<string> {
  let text = "";
  for await (const piece of pieces) {
    text += piece;
    if (text.length > MAX_SIZE) throw new NotRedactable(TOO_LARGE);
  }
  return text;
}
