import type { Task } from "./model/task.ts";

/**
 * Whether a task's identity depends on how its numbers were spelled, so that its record must be read exactly even if
 * the caller did not ask. A task without a key is known by the hash of its data, in which `2.0` is not `2`; and
 * JavaScript rounds a 64-bit `idx`.
 */
export function identityNeedsSpelling({ key, hash, data }: Task): boolean {
  if (!Number.isSafeInteger(data.idx ?? 0)) return true;
  return (key ?? hash) == null && Object.entries(data).some(([name, value]) => name !== "idx" && holdsNumber(value));
}

function holdsNumber(value: unknown): boolean {
  return typeof value === "object" && value !== null
    ? Object.values(value).some(holdsNumber)
    : typeof value === "number";
}
