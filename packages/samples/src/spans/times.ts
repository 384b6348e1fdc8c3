import { asDate } from "../numbers.ts";
import type { Interval } from "./span.ts";

const isRecorded = (seconds: number) => asDate(seconds) !== null;

/** A recorded interval. With no start it is an instant at `fallback`, and with no end an instant at its start. */
export function interval({ start, end }: Pick<Interval, "start" | "end">, fallback: number): Interval {
  if (!isRecorded(start)) return { start: fallback, end: fallback, estimated: true };
  return isRecorded(end) && end >= start ? { start, end, estimated: false } : { start, end: start, estimated: true };
}

/** The shortest interval that holds all the recorded ones of these times, or an instant at `fallback`. */
export function covering(times: readonly number[], fallback: number): Interval {
  const recorded = times.filter(isRecorded).sort((a, b) => a - b);
  const [start = fallback, end = start] = [recorded[0], recorded.at(-1)];
  return { start, end, estimated: start === end };
}
