import type { Attribute, Block, Parsed } from "../syntax";
import { parseItem } from "./body";
import { Scanner } from "./scanner";
import { skimResource } from "./skim";

/** A line that starts one of Terraform's top-level blocks. */
const TOP_LEVEL_HEADER =
  /\n(?=(?:(?:resource|data|ephemeral|action|module|variable|output|provider|check)[ \t]+["\w]|(?:terraform|locals|moved|import|removed)[ \t]*\{))/g;

interface Stretch extends Omit<Parsed, "body"> {
  readonly items: readonly (Attribute | Block)[];
  /** Where an item starts that was still open at the end. It is not among the results. */
  readonly openFrom?: number;
}

export function parseNative(text: string): Parsed {
  const whole = parseStretch(new Scanner(text, text.startsWith("\uFEFF") ? 1 : 0));
  const stretches = whole.openFrom === undefined ? [whole] : [whole, ...parseBlockByBlock(text, whole.openFrom)];
  const items = stretches.flatMap((stretch) => stretch.items);
  return {
    body: {
      start: 0,
      end: text.length,
      attributes: items.filter((item) => item.kind === "attribute"),
      blocks: items.filter((item) => item.kind === "block"),
    },
    comments: stretches.flatMap((stretch) => stretch.comments),
    errors: stretches.flatMap((stretch) => stretch.errors).sort((a, b) => a.start - b.start),
  };
}

/**
 * Something unclosed has swallowed the rest of the file. Cutting the text before each top-level header confines it to
 * its own block, which is then read by its indentation. No character is read more than three times.
 */
function parseBlockByBlock(text: string, from: number): Stretch[] {
  const stretches: Stretch[] = [];
  for (let start = from; start < text.length;) {
    TOP_LEVEL_HEADER.lastIndex = start;
    const end = TOP_LEVEL_HEADER.test(text) ? TOP_LEVEL_HEADER.lastIndex : text.length;
    const upToEnd = text.slice(0, end);
    const stretch = parseStretch(new Scanner(upToEnd, start));
    stretches.push(stretch);
    if (stretch.openFrom !== undefined) stretches.push(parseStretch(new Scanner(upToEnd, stretch.openFrom, true)));
    start = end;
  }
  return stretches;
}

function parseStretch(scanner: Scanner): Stretch {
  const items: (Attribute | Block)[] = [];
  const { comments, errors } = scanner;
  for (;;) {
    const openFrom = scanner.at;
    const commentCount = comments.length;
    const errorCount = errors.length;
    const atEnd = scanner.skip(true) === "";
    const item = atEnd ? undefined : (skimResource(scanner) ?? parseItem(scanner));
    if (scanner.ranOut && !scanner.trustsIndent) {
      return { items, comments: comments.slice(0, commentCount), errors: errors.slice(0, errorCount), openFrom };
    }
    if (atEnd) return { items, comments, errors };
    if (item) items.push(item);
  }
}
