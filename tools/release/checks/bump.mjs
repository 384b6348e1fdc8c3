const ENOUGH = { additive: ["minor", "major"], breaking: ["major"] };

/**
 * What is wrong if no changeset gives a package the bump that its change needs.
 * A change is `{ kind: "none" | "additive" | "breaking", details: string[] }`.
 */
export function missingBump(name, what, { kind, details }, changesets) {
  const bumps = changesets.flatMap(({ releases }) => releases).filter((release) => release.name === name);
  if (kind === "none" || bumps.some(({ type }) => ENOUGH[kind].includes(type))) return [];
  const remedy = `Run \`npm run changeset\` and give ${name} a ${ENOUGH[kind][0]} bump.`;
  return [[`The change to ${what} is ${kind}:`, ...details.map((line) => `  ${line}`), remedy].join("\n")];
}

/** The change that some breaks and some additions amount to. */
export function classify(breaks, additions) {
  if (breaks.length > 0) return { kind: "breaking", details: breaks };
  return { kind: additions.length > 0 ? "additive" : "none", details: additions };
}
