import type { EpisodeDigest } from "../digest/digest.ts";
import { episodeTotals } from "../digest/totals.ts";
import { attemptsKey } from "../stats/grouping.ts";
import type { BrowseFold } from "./fold.ts";

export const SORT_KEYS = ["step", "reward", "turns", "totalTokens", "cost", "seconds"] as const;

/** Positions, in the order of the run unless there is a `key`. An episode without the figure comes last either way. */
export function ordered(key: (typeof SORT_KEYS)[number] | undefined, descending: boolean): BrowseFold<Uint32Array> {
  const [positions, ranks]: [number[], number[]] = [[], []];
  const figure = (digest: EpisodeDigest, position: number) =>
    key === undefined ? position : key === "step" ? digest.step : episodeTotals(digest)[key];
  return {
    add(digest, position) {
      const value = figure(digest, position);
      positions.push(position);
      ranks.push(value === null ? Number.MAX_VALUE : descending ? -value : value);
    },
    result: () =>
      Uint32Array.from(ranks.keys())
        .sort((a, b) => (ranks[a] as number) - (ranks[b] as number) || a - b)
        .map((index) => positions[index] as number),
  };
}

/** The positions of the episodes whose `attemptsKey` is one of these. */
export function groupMembers(...keys: readonly (string | null)[]): BrowseFold<readonly number[]> {
  const positions: number[] = [];
  return {
    add: (digest, position) => keys.includes(attemptsKey(digest)) && positions.push(position),
    result: () => [...positions],
  };
}
