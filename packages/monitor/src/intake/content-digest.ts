import type { Episode } from "@episodekit/schema";
import type { ContentDigest } from "../spool/contract.ts";

/** The members that a trainer fills in or changes after it has first written an episode. */
const ANNOTATIONS = new Set([
  "info",
  "run",
  "advantages",
  "reference_logprobs",
  "trainer_logprobs",
  "entropies",
  "loss_weights",
]);

const number = new Float64Array(1);
const halves = new Int32Array(number.buffer);

interface Walk {
  /** How many values have been seen. */
  values: number;
  annotations: number;
  annotationValues: number;
}

/**
 * A digest of what an episode says. It does not depend on the order of keys, on how numbers and strings are spelled, or
 * on members that are null, so a file that another program has written again keeps its digests. Spools store it, so it
 * can never change.
 */
export function contentDigest(episode: Episode): ContentDigest {
  const walk = { values: 0, annotations: 0, annotationValues: 0 };
  const core = digestOf(episode, walk, false) >>> 0 || 1;
  return [core, walk.annotations >>> 0, walk.annotationValues];
}

function digestOf(value: unknown, walk: Walk, inAnnotation: boolean): number {
  walk.values++;
  if (typeof value === "string") return digestOfText(value);
  if (typeof value === "number") {
    // Adding 0 turns -0 into 0.
    number[0] = value + 0;
    return mix(mix(1, halves[0] as number), halves[1] as number);
  }
  if (typeof value !== "object" || value === null) return value === true ? 2 : value === false ? 3 : 4;
  let digest = 5;
  if (Array.isArray(value)) {
    for (let at = 0; at < value.length; at++) digest = mix(digest, digestOf(value[at], walk, inAnnotation));
    return mix(digest, value.length);
  }
  for (const key of Object.keys(value)) {
    const member = (value as Record<string, unknown>)[key];
    if (member == null) continue;
    const before = walk.values;
    const isAnnotation = !inAnnotation && ANNOTATIONS.has(key);
    const entry = mix(digestOfText(key), digestOf(member, walk, inAnnotation || isAnnotation));
    // Sums are the same in any order of the keys.
    if (isAnnotation) {
      walk.annotations = (walk.annotations + entry) | 0;
      walk.annotationValues += walk.values - before;
    } else {
      digest = (digest + entry) | 0;
    }
  }
  return digest;
}

function digestOfText(text: string): number {
  let digest = 6;
  for (let index = 0; index < text.length; index++) digest = mix(digest, text.charCodeAt(index));
  return digest;
}

function mix(digest: number, word: number): number {
  const product = Math.imul(Math.imul(digest, 0x01000193) ^ word, 0x9e3779b1);
  return product ^ (product >>> 15);
}
