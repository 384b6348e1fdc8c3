import type { EpisodeDigest } from "../digest/digest.ts";
import { episodeReward } from "../digest/totals.ts";
import { attemptsKey, type Dimension, type GroupFigures, Grouping } from "../stats/grouping.ts";
import { entry } from "../stats/maps.ts";
import type { BrowseFold } from "./fold.ts";

/** A task's row has its environment, which is needed to find its episodes. */
export interface BreakdownRow extends GroupFigures {
  readonly env?: string;
}

/** A run can have too many of these to keep all their figures. */
export const isNumerous = (by: Dimension) => by === "task" || by === "group";

const idOf = (by: Dimension, digest: EpisodeDigest) =>
  by === "group" ? attemptsKey(digest) : digest.task && `${digest.env}\n${digest.task.key}`;

/** The tasks or groups with the lowest mean reward, and how many there are in all. */
export function lowest(by: Dimension, limit: number): BrowseFold<{ ids: (string | null)[]; total: number }> {
  const sums = new Map<string | null, { sum: number; count: number }>();
  return {
    add(digest) {
      const tally = entry(sums, idOf(by, digest), () => ({ sum: 0, count: 0 }));
      tally.sum += episodeReward(digest) ?? 0;
      tally.count++;
    },
    result() {
      const ranked = [...sums].sort(([, a], [, b]) => a.sum / a.count - b.sum / b.count).slice(0, limit);
      return { ids: ranked.map(([id]) => id).sort(), total: sums.size };
    },
  };
}

/** With `only`, it is limited to those ids of `lowest`. */
export function breakdown(by: Dimension, only?: readonly (string | null)[]): BrowseFold<BreakdownRow[]> {
  const wanted = only && new Set(only);
  const parts = new Map<string, Grouping>();
  return {
    add(digest) {
      const grouping = entry(parts, by === "task" ? digest.env : "", () => new Grouping(by));
      if (!wanted || wanted.has(idOf(by, digest))) grouping.add(digest, 1);
    },
    result() {
      const rows = [...parts].flatMap(([env, grouping]) =>
        grouping.report().map((row) => {
          const label = parts.size > 1 ? `${env} ${row.label}` : row.label;
          return { ...row, label, ...(by === "task" && { env }) };
        }),
      );
      if (by === "step")
        return rows.sort((a, b) => Number(a.key ?? Number.MAX_VALUE) - Number(b.key ?? Number.MAX_VALUE));
      return isNumerous(by) ? rows.sort((a, b) => (a.avg_reward ?? 0) - (b.avg_reward ?? 0)) : rows;
    },
  };
}
