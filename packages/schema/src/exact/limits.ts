/** How deep a record may nest. Python's own parser gives up well before. */
const MAX_DEPTH = 512;

export function checkDepth(depth: number): void {
  if (depth > MAX_DEPTH) throw new RangeError(`nested more than ${MAX_DEPTH} levels deep, or circular`);
}

/** Throws if a parsed value nests too deep. */
export function checkNesting(value: unknown, depth = 1): void {
  if (typeof value !== "object" || value === null) return;
  checkDepth(depth);
  if (Array.isArray(value)) {
    for (let i = 0; i < value.length; i++) if (typeof value[i] === "object") checkNesting(value[i], depth + 1);
  } else {
    for (const key in value) checkNesting((value as Record<string, unknown>)[key], depth + 1);
  }
}
