// The ways in which one secret gets written down.
import { goJsonString, unicodeEscape } from "../base/escape";
import { quote } from "../base/path";

/** Fewer base64 characters than this turn up by chance. */
const SHORTEST_ENCODING = 8;

const inJson = (text: string): string => JSON.stringify(text).slice(1, -1);
const inGoJson = (text: string): string => goJsonString(text).slice(1, -1);
const inAsciiJson = (text: string): string => inJson(text).replace(/[^ -~]/g, unicodeEscape);

/** The text itself, and as JSON (once or twice), HCL, YAML and URLs escape it. */
export function escapedSpellings(text: string): string[] {
  if (/^[\w.-]*$/.test(text)) return [text];
  const json = [inJson(text), inGoJson(text), inAsciiJson(text)];
  // Half a surrogate pair would make the encoder throw.
  const component = encodeURIComponent(Buffer.from(text).toString());
  const strict = component.replace(/[!'()*]/g, (unit) => `%${unit.charCodeAt(0).toString(16).toUpperCase()}`);
  const urls = [component, strict, strict.replaceAll("%20", "+")];
  return [
    ...new Set([text, ...json, ...json.map(inJson), quote(text).slice(1, -1), text.replaceAll("'", "''"), ...urls]),
  ];
}

/** What base64 makes of the text at each of its three alignments, less the edges that depend on the bytes around it. */
export function base64Spellings(text: string): string[] {
  const spellings = [0, 1, 2].flatMap((shift) => {
    const bytes = Buffer.from(" ".repeat(shift) + text);
    const core = bytes.toString("base64").slice(Math.ceil((shift * 4) / 3), Math.floor((bytes.length * 4) / 3));
    return [core, core.replaceAll("+", "-").replaceAll("/", "_")];
  });
  return [...new Set(spellings)].filter(({ length }) => length >= SHORTEST_ENCODING);
}
