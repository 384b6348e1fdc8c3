import { reward, taskIdentity } from "@episodekit/aggregates";
import { TempFile } from "@episodekit/reader/internal";
import type { Episode } from "@episodekit/schema";
import type { Format, Settings } from "../format.ts";
import {
  type Attempt,
  attemptsOf,
  type Candidate,
  digestOf,
  hasNumbersInTools,
  idsOf,
  isScored,
  rank,
  splitFilters,
} from "./attempts.ts";
import { type Line, toLine } from "./line.ts";
import { withoutRepeats, writeLines } from "./write.ts";

/** An attempt's lines. The first carries the notes of all. */
function linesOf(
  episode: Episode,
  { trace, rows, notes }: Attempt,
  { dialect = "openai", withIds, holdout }: Settings,
): Line[] {
  const options = {
    task: holdout === undefined ? null : taskIdentity(episode),
    ids: withIds ? Object.entries(idsOf(episode, trace)) : [],
    forDatasets: dialect !== "openai",
  };
  return rows.map((row, index) => toLine(row, { ...options, notes: index === 0 ? notes : [] }));
}

export const sft: Format<Line> = {
  needsSpelling: hasNumbersInTools,
  filter: (settings) => splitFilters(settings).ofEpisodes,
  rows(settings, onNote) {
    const attempts = attemptsOf(settings, onNote);
    return (item, run) => attempts(item, run).flatMap((attempt) => linesOf(item.episode, attempt, settings));
  },
  choose: (lines, _, onNote) => withoutRepeats(lines, onNote),
  encode: writeLines,
};

interface SftCandidate extends Candidate {
  readonly lines: readonly Line[];
}

export const bestSft: Format<SftCandidate, Line> = {
  needsSpelling: hasNumbersInTools,
  filter: sft.filter,
  rows(settings, onNote) {
    const attempts = attemptsOf(settings, onNote);
    return (item, run) =>
      attempts(item, run)
        .filter((attempt) => isScored(attempt, onNote))
        .map((attempt) => {
          const lines = linesOf(item.episode, attempt, settings);
          return {
            rivals: digestOf([taskIdentity(item.episode), attempt.trace.agent.name]),
            reward: reward(attempt.trace),
            digest: lines.map(({ digest }) => digest).join(),
            lines,
          };
        });
  },
  choose(candidates, { bestPerTask = 1, minReward }, onNote) {
    async function* best() {
      const file = new TempFile();
      try {
        const { kept, repeats, passedOver } = await rank(candidates, file, (ranked) => ranked.slice(0, bestPerTask));
        // The best of a task at which every attempt failed would teach a failure.
        const successes = kept.map((ranked) => ranked.filter(({ reward }) => minReward !== undefined || reward > 0));
        onNote("repeated-row", repeats);
        onNote("no-success", successes.filter((ranked) => ranked.length === 0).length);
        onNote("not-best", passedOver + kept.flat().length - successes.flat().length);
        for (const { extent } of successes.flat().sort((a, b) => a.extent.offset - b.extent.offset)) {
          const { lines }: SftCandidate = JSON.parse(file.read(extent).toString());
          yield* lines;
        }
      } finally {
        file.close();
      }
    }
    return withoutRepeats(best(), onNote);
  },
  encode: writeLines,
};
