const keyOf = ({ rule, address }) => `${rule} at ${address}`;

/** Throws unless the findings are just the planted ones, since a fast wrong answer is worth nothing. */
export function assertPlanted(findings, planted) {
  const [found, wanted] = [findings, planted].map((list) => new Set(list.map(keyOf)));
  const faults = [
    ...[...wanted].filter((key) => !found.has(key)).map((key) => `missing: ${key}`),
    ...[...found].filter((key) => !wanted.has(key)).map((key) => `not planted: ${key}`),
  ];
  if (faults.length > 0 || findings.length !== planted.length) {
    const summary = `check reported ${findings.length} findings, and ${planted.length} were planted.`;
    throw new Error([summary, ...faults.slice(0, 5)].join("\n"));
  }
}
