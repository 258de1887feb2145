const NAMED: ReadonlyMap<string, string> = new Map(
  Object.entries({ amp: "&", lt: "<", gt: ">", quot: '"', apos: "'" }),
);

/** The character that a reference of XML, such as `&lt;` or `&#x3c;`, stands for. An unknown one stays as it is. */
export function fromEntity(reference: string): string {
  const name = reference.slice(1, -1);
  const character = name.startsWith("#") ? fromCodePoint(Number(name.slice(1).replace(/^x/i, "0x"))) : NAMED.get(name);
  return character ?? reference;
}

export function fromCodePoint(point: number): string | undefined {
  return Number.isInteger(point) && point >= 0 && point <= 0x10ffff ? String.fromCodePoint(point) : undefined;
}
