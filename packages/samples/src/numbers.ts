import { stringifyExact, type TaskData } from "@episodekit/schema";
import { exactMember } from "@episodekit/schema/exact";

/** A task's `idx` with all its digits: some tasksets number their tasks by a 64-bit hash. */
export function taskIndex(data: TaskData): number | bigint | null {
  const { idx } = data;
  if (idx == null || Number.isSafeInteger(idx)) return idx ?? null;
  const token = stringifyExact(exactMember(data, "idx"));
  return BigInt(/^-?\d+$/.test(token) ? token : idx);
}

/** A whole number as an `int64` column can hold it, or null if it cannot. */
export function asInt64(value: number | bigint | null): number | bigint | null {
  return typeof value === "bigint" && BigInt.asIntN(64, value) !== value ? null : value;
}

/** The first second of the year 10000, which Python's `datetime` cannot hold. */
const END_OF_TIME = 253_402_300_800;

/** Epoch seconds as a `timestamp` column holds them. 0 means that the time is unknown. */
export function asDate(seconds: number): Date | null {
  return seconds > 0 && seconds < END_OF_TIME ? new Date(seconds * 1000) : null;
}
