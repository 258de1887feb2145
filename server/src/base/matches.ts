/**
 * As `matchAll`, for a global pattern that never matches the empty string. `matchAll` first copies its pattern, which
 * costs more than the search of a short text does.
 */
export function matchesIn(text: string, pattern: RegExp): RegExpExecArray[] {
  const matches: RegExpExecArray[] = [];
  pattern.lastIndex = 0;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) matches.push(match);
  return matches;
}

/** Means what `{count}` does. V8 skips through a text several times as fast when the start of a pattern has no loop. */
export function times(count: number, { source }: RegExp): string {
  return source.repeat(count);
}

/** It matches where any of them does, in either case. One pattern of them all would take V8 over twice as long. */
export function anySign(signs: readonly RegExp[]): Pick<RegExp, "test"> {
  const caseless = signs.map((sign) => (sign.ignoreCase ? sign : new RegExp(sign, "i")));
  return { test: (text) => caseless.some((sign) => sign.test(text)) };
}
