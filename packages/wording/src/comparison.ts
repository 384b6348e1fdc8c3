import type { Comparison } from "@episodekit/aggregates";
import { format } from "@episodekit/utils";

const { count, number, plural } = format;

/** The part of `wording` that describes a comparison. */
export const comparisonWording = {
  /** What the comparison shows, and on what conditions. */
  verdict(comparison: Comparison): string {
    const {
      mean_difference,
      disagreement,
      filtered_by_reward,
      index_pairs_with_different_prompts: doubtful,
    } = comparison;
    if (mean_difference === null) return "No task is in both runs.";
    const limits = [
      disagreement && "That holds only for the total: its rewards disagree.",
      filtered_by_reward && "That holds only for the episodes that the reward filter kept.",
      doubtful > 0 && "That holds only if the tasks paired by index are the same, although their prompts differ.",
    ];
    return [`${finding(comparison)}.`, ...limits].filter(Boolean).join(" ");
  },

  /** `0.120 to 0.480`. An end that is tiny beside the width is rounded, so that it needs no exponent. */
  interval([low, high]: readonly [number, number], write = number): string {
    const ends = high - low < 0.01 ? [low, high] : [low, high].map((end) => Math.round(end * 1000) / 1000 || 0);
    return ends.map((end) => write(end)).join(" to ");
  },

  /** `6 tasks, by key` */
  pairing({ test, paired_tasks, paired_by, only_in_a, only_in_b }: Comparison): string {
    if (test === "unpaired")
      return `${plural(only_in_a.length, "task")} in A and ${count(only_in_b.length)} in B, not paired`;
    const ways = Object.entries(paired_by).filter(([, tasks]) => tasks > 0);
    const how = ways.map(([way, tasks]) => (ways.length > 1 ? `${count(tasks)} by ${way}` : `by ${way}`));
    return [plural(paired_tasks, "task"), ...how].join(", ");
  },

  /** Reasons to doubt a comparison. */
  cautions(comparison: Comparison): string[] {
    const { pairs, paired_by, episodes_without_task: unknown, dropped_episodes: dropped } = comparison;
    const doubtful = comparison.index_pairs_with_different_prompts;
    const cautions: string[] = [];
    if (comparison.disagreement) {
      const { better, worse } = comparison.disagreement;
      cautions.push(
        `The rewards disagree: B is better at ${moves(comparison, better)}, but worse at ${moves(comparison, worse)}. One reward may be gained at the cost of another: read some of B's episodes.`,
      );
    }
    if (comparison.test === "unpaired") {
      cautions.push(
        "Tasks are not paired, so a change in which tasks were drawn would look like a change in the policy.",
      );
    }
    const tasks = { a: pairs.length + comparison.only_in_a.length, b: pairs.length + comparison.only_in_b.length };
    if (pairs.length > 0 && 2 * pairs.length < Math.max(tasks.a, tasks.b)) {
      cautions.push(
        `The result is of only the ${plural(pairs.length, "task")} in both runs. A has ${count(tasks.a)}, and B has ${count(tasks.b)}.`,
      );
    }
    if (doubtful > 0) {
      cautions.push(
        `The prompts differ in ${count(doubtful)} of ${plural(pairs.length, "pair")}, paired by index alone. They may be different tasks: pair by key or by a field to be sure.`,
      );
    }
    if (comparison.filtered_by_reward) {
      cautions.push(
        "Episodes were filtered by their reward, which biases the result: it does not say which run is better.",
      );
    }
    if (paired_by.index > 0 && pairs.some(({ a, b }) => a.env !== b.env && a.env_id !== b.env_id && a.key !== b.key)) {
      cautions.push("Tasks of different environments were paired by index. Check that they are the same tasks.");
    }
    for (const side of ["a", "b"] as const) {
      for (const [why, episodes] of [
        ["for naming no task", unknown[side]],
        ["as dropped", dropped[side]],
      ] as const) {
        if (episodes > 0) cautions.push(`Left out of ${side.toUpperCase()}, ${why}: ${plural(episodes, "episode")}.`);
      }
    }
    if (comparison.other_kind) {
      const { kind, episodes } = comparison.other_kind;
      cautions.push(`Left out: ${plural(episodes, `${kind} episode`)}, which --kind ${kind} compares.`);
    }
    return cautions;
  },
};

function finding(comparison: Comparison): string {
  const { test, confidence_interval: interval, p_value, paired_tasks, won, lost, too_few } = comparison;
  if (paired_tasks === 1) return "One task is too few to tell the runs apart";
  if (!interval || too_few) return "There are too few independent tasks to tell the runs apart";
  if (test === "paired" && won + lost === 0) return "The runs did the same on every task";
  if (test === "paired" && p_value === null && interval[0] * interval[1] > 0) {
    return `B did ${interval[0] > 0 ? "better" : "worse"} than A by the same amount on every task`;
  }
  if (interval[0] > 0) return "B is better than A";
  return interval[1] < 0 ? "B is worse than A" : "These tasks do not tell the runs apart: the interval includes 0";
}

/** `judge (0.410 to 0.880) and the total (0.630 to 0.660)` */
function moves(comparison: Comparison, names: readonly (string | null)[]): string {
  const described = names.map((name) => {
    const figure = comparison.components.find((one) => one.name === name) ?? comparison;
    const [low = 0, high = 0] = figure.confidence_interval ?? [];
    const doubt = low <= 0 && high >= 0 ? ", which may be noise" : "";
    return `${name ?? "the total"} (${number(figure.mean_a)} to ${number(figure.mean_b)}${doubt})`;
  });
  return new Intl.ListFormat("en").format(described);
}
