/** One UTF-16 unit as JSON, HCL and patterns all spell it: `\u00e9`. */
export function unicodeEscape(unit: string): string {
  return `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

/** A JSON string as Go writes it, which is safe for HTML. */
export function goJsonString(text: string): string {
  return JSON.stringify(text).replace(/[<>&\u2028\u2029]/g, unicodeEscape);
}
