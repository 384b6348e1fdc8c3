const FNV_PRIME = 0x01000193;

const float = new Float64Array(1);
const halves = new Int32Array(float.buffer);

/** A hash with one more whole number in it. */
export function mix(hash: number, part: number): number {
  const product = Math.imul(hash ^ part, FNV_PRIME);
  return product ^ (product >>> 15);
}

/** A quick hash of 32 bits of plain data. The order of an object's members makes no difference to it. */
export function hashOf(value: unknown, seed = 1): number {
  let hash = seed;
  if (typeof value === "string") {
    for (let at = 0; at < value.length; at++) hash = mix(hash, value.charCodeAt(at));
  } else if (Array.isArray(value)) {
    for (let at = 0; at < value.length; at++) hash = hashOf(value[at], hash);
  } else if (typeof value === "object" && value !== null) {
    for (const key in value) hash = (hash + hashOf((value as Record<string, unknown>)[key])) | 0;
  } else {
    // Adding zero turns -0 into 0.
    float[0] = Number(value ?? 0.5) + 0;
    hash = mix(mix(hash, halves[0] as number), halves[1] as number);
  }
  return mix(hash, -1);
}
