// A value of several lines is found line by line. Every line is masked, but the value is worth one finding at most.
import { matchesIn } from "../../base/matches";
import type { Span } from "../../base/position";
import type { Credential } from "../credential";

/** The first or last line of a PEM block that is made to be handed out. */
const PUBLIC_ARMOUR = /-----(BEGIN|END) (?:[A-Z\d]+ ){0,2}(?:CERTIFICATE(?: REQUEST)?|PUBLIC KEY|CRL)-----/g;
const BASE64_LINES = /^[A-Za-z\d+/=\s]*$/;

/** `credentials` are in order of position, and apart. What its own form proves stays a finding wherever it stands. */
export function oncePerValue(credentials: readonly Credential[], text: string): Credential[] {
  const blocks = credentials.length > 0 ? publicBlocksIn(text) : [];
  let next = 0;
  let lastLine: Credential | undefined;
  return credentials.map((credential) => {
    if (credential.strength === "certain") return credential;
    while ((blocks[next]?.end ?? Infinity) <= credential.start) next++;
    if ((blocks[next]?.start ?? Infinity) <= credential.start) return { ...credential, strength: "faint" };
    const isRepeat = lastLine !== undefined && continues(lastLine, credential, text);
    lastLine = credential;
    return isRepeat ? { ...credential, strength: "faint" } : credential;
  });
}

function continues(line: Credential, next: Credential, text: string): boolean {
  return line.name === next.name && /^[ \t\r]*\n\s*$/.test(text.slice(line.end, next.start));
}

function publicBlocksIn(text: string): Span[] {
  const lines = matchesIn(text, PUBLIC_ARMOUR);
  return lines.flatMap((first, index) => {
    const last = lines[index + 1];
    if (first[1] !== "BEGIN" || last?.[1] !== "END") return [];
    const body = { start: first.index + first[0].length, end: last.index };
    return BASE64_LINES.test(text.slice(body.start, body.end)) ? body : [];
  });
}
