import type { Leaf } from "../value/masker";
import { isPlaceholder, lookOf, strengthOf } from "./looks";
import { isSecretName, kindOfName } from "./names";
import { basicLogin, credentialsIn } from "./scan";

/** A line this long is unlikely to stand elsewhere by chance. */
const TELLING_LINE = 24;

/** The strings to mask for one string of a sensitive value: itself, its lines, and the credentials inside it. */
export function sift(leaf: Leaf): string[] {
  const { text } = leaf;
  const inner = credentialsIn(text).map(({ start, end }) => text.slice(start, end));
  const lines = /\n./.test(text) ? text.split("\n").map((line) => line.trim()) : [];
  const whole = isWorthMasking(leaf) || inner.length > 0 ? [text, text.trim()] : [];
  const logins = [text, ...inner].flatMap((part) => (/^[A-Za-z\d+/]{12,}={0,2}$/.test(part) && basicLogin(part)) || []);
  return [...whole, ...inner, ...logins, ...lines.filter(isTellingLine), ...fieldsOf(text)].filter(Boolean);
}

function isWorthMasking({ text, name, isMember }: Leaf): boolean {
  if (!isMember || isSecretName(name)) return true;
  if (kindOfName(name) === "public") return false;
  return strengthOf(name, text, true) !== undefined || (/\s/.test(text) && text.length >= TELLING_LINE);
}

function isTellingLine(line: string): boolean {
  return (
    !line.startsWith("-----") && (line.length >= TELLING_LINE || lookOf(line) === "random") && !isPlaceholder(line)
  );
}

/** A secret that is a JSON document is taken apart by `jsondecode`, and plan text lays it out anew. */
function fieldsOf(text: string): string[] {
  if (!/^\s*[[{]/.test(text)) return [];
  return [...text.matchAll(/"([\w.-]{1,80})"\s*:\s*"([^"\\]+)"/g)].flatMap(([, name = "", field = ""]) =>
    isWorthMasking({ text: field, name, isMember: true }) ? field : [],
  );
}
