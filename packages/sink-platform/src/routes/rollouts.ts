import { MAX_REQUEST_BYTES, SampleBuilder } from "@episodekit/samples";
import type { State } from "../state.ts";

/** Rollout counters as ranges of tasks. Most tasks have the same count, so a run of any size takes a few bytes. */
export function packRollouts(builder: SampleBuilder): State["rollouts"] {
  const byCount = new Map<number, { first: string; last: string }[]>();
  // An object lists its array-like keys in ascending order, and only those join a range.
  for (const [task, count] of Object.entries(builder.toJSON().rollouts)) {
    const ranges = byCount.get(count) ?? [];
    byCount.set(count, ranges);
    const open = ranges.at(-1);
    if (open && /^\d{1,9}$/.test(open.last) && task === `${Number(open.last) + 1}`) open.last = task;
    else ranges.push({ first: task, last: task });
  }
  const spell = ({ first, last }: { first: string; last: string }) => (first === last ? first : `${first}-${last}`);
  return Object.fromEntries([...byCount].map(([count, ranges]) => [count, ranges.map(spell).join(",")]));
}

export function unpackRollouts(packed: State["rollouts"]): SampleBuilder {
  const rollouts: Record<string, number> = {};
  for (const [count, ranges] of Object.entries(packed)) {
    for (const range of ranges.split(",")) {
      const [, first, last] = /^(\d+)-(\d+)$/.exec(range) ?? [];
      if (!first) rollouts[range] = Number(count);
      else for (let task = Number(first); task <= Number(last); task++) rollouts[task] = Number(count);
    }
  }
  return SampleBuilder.from({ version: 1, rollouts }, { maxRepeatedBytes: MAX_REQUEST_BYTES });
}
