import type { Task } from "./model/task.ts";

/**
 * Whether a task's identity depends on how its numbers were spelled, so that its record must be read exactly even if
 * the caller did not ask. A task without a key is known by the hash of its data, in which `2.0` is not `2`; and
 * JavaScript rounds a 64-bit `idx`, or any other id that two runs are paired by.
 */
export function identityNeedsSpelling({ key, hash, data }: Task): boolean {
  for (const name in data) {
    const matters = name === "idx" || (key ?? hash) != null ? isRounded : () => true;
    if (holdsNumber(data[name], matters)) return true;
  }
  return false;
}

const isRounded = (value: number) => Math.abs(value) > Number.MAX_SAFE_INTEGER;

function holdsNumber(value: unknown, matters: (value: number) => boolean): boolean {
  if (typeof value === "number") return matters(value);
  if (typeof value !== "object" || value === null) return false;
  if (Array.isArray(value)) return value.some((item) => holdsNumber(item, matters));
  for (const key in value) if (holdsNumber((value as Record<string, unknown>)[key], matters)) return true;
  return false;
}
