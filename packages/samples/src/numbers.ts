import { exactMember, stringifyExact, type TaskData, type Trace } from "@episodekit/schema";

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

/** The advantage that a trainer stamped on a trace. `info` is free-form, so it may be anything. */
export function advantageOf(trace: Trace | null | undefined): number | null {
  const advantage = trace?.info.advantage;
  return typeof advantage === "number" && Number.isFinite(advantage) ? advantage : null;
}
