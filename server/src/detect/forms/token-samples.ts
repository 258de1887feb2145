// Tells what a person typed in a token's format from what an issuer generated. Each test must be one that chance all
// but never passes, so "test" or "example" somewhere in a token decides nothing.
import { PUBLISHED_SAMPLES } from "../../facts/token-formats";

const WORD = /[A-Z]?[a-z]{2,}/g;
const SHORTEST_RUN = 5;

/** A name or a phrase, such as `your-token-goes-here`, `TOKEN_GOES_HERE` or `DescribeLoadBalancersV2`. */
export function isWords(written: string): boolean {
  // Any hex can be spoken.
  if (!/[g-z]/i.test(written)) return false;
  const text = /^[A-Z]+(?:[_-][A-Z]+)+$/.test(written) ? written.toLowerCase() : written;
  const words = (text.match(WORD) ?? []).filter(isSpoken);
  const letters = words.join("");
  const isMostOfText = letters.length >= 0.9 * text.replace(/[^A-Za-z\d]/g, "").length;
  const hasVowels = letters.replace(/[^aeiouy]/gi, "").length >= 0.3 * letters.length;
  return isMostOfText && hasVowels && letters.length >= 3.5 * words.length;
}

function isSpoken(word: string): boolean {
  return /[aeiouy]/i.test(word) && !/[^aeiouy]{5}|q[^ul]|[jvwxz]{2}/i.test(word);
}

/** What a manual prints: crossed out, counted up, or known from there. */
export function isSample(text: string): boolean {
  if (/x{8}|X{8}|EXAMPLE/.test(text) || PUBLISHED_SAMPLES.some((sample) => text.includes(sample))) return true;
  return isCountedOut(text);
}

export function isCountedOut(text: string): boolean {
  return isMostlyRuns(text.replace(/[^A-Za-z\d]/g, "").toLowerCase());
}

/** Where an API asks for so many bytes, people encode `1, 2, 3…` or one byte over and over. That only looks random. */
export function encodesCountedBytes(text: string): boolean {
  if (!/^[\w+/-]+={0,2}$/.test(text)) return false;
  const bytes = Buffer.from(text, /^(?:[a-f\d]{2})+$/i.test(text) ? "hex" : "base64").toString("latin1");
  return isMostlyRuns(bytes);
}

function isMostlyRuns(text: string): boolean {
  return lengthOfRuns(text) * 2 > text.length;
}

/** How much of the text is in runs such as `00000`, `12345` and `abcde`. */
function lengthOfRuns(text: string): number {
  let total = 0;
  let start = 0;
  for (let end = 1; end <= text.length; end++) {
    const step = text.charCodeAt(end) - text.charCodeAt(end - 1);
    if (step === 0 || step === 1) continue;
    if (end - start >= SHORTEST_RUN) total += end - start;
    start = end;
  }
  return total;
}
