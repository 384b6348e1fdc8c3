import type { Leaderboard, LeaderboardRow } from "@episodekit/aggregates";
import { format } from "@episodekit/utils";

const { count, plural } = format;

const MAX_NAMED = 3;

interface Circumstances {
  readonly by: string;
  readonly filteredByReward: boolean;
  /** Whether a row has episodes of several steps. */
  readonly poolsSteps: boolean;
}

/** What the rows of a leaderboard lack, and other reasons to doubt its order. */
export function rankWarnings(board: Leaderboard, { by, filteredByReward, poolsSteps }: Circumstances): string[] {
  const { rows, shared_tasks: shared, envs } = board;
  const ranked = rows.filter((row) => row.rank !== null);
  const most = ranked.reduce((tasks, row) => Math.max(tasks, row.tasks), 0);
  const lacking = ranked.filter((row) => row.missing_tasks > 0).sort((a, b) => a.tasks - b.tasks);
  const rankedEnvs = new Set(ranked.flatMap((row) => Object.keys(row.envs)));
  const unranked = rows.filter((row) => row.rank === null && row.reward !== null);
  const unscored = rows.filter((row) => row.reward === null);
  const has = (row: LeaderboardRow) => `${row.name} (${plural(row.tasks, "task")})`;
  const lacks = (row: LeaderboardRow) => `${row.name} lacks ${count(row.missing_tasks)}`;
  const uncounted = envs.filter((env) => env.shared_tasks === 0 && rankedEnvs.has(env.name));
  const warnings = [
    shared < most &&
      `Ranked on only the ${plural(shared, "task")} that every ranked row has, of ${count(board.tasks)}: ${firstFew(lacking, lacks)}.`,
    uncounted.length > 0 && `Not counted in the ranks: ${firstFew(uncounted, ({ name }) => name)}.`,
    unranked.length > 0 &&
      (shared > 0
        ? `Not ranked, for having too few of the others' tasks: ${firstFew(unranked, has)}.`
        : "No two rows share a task, so none is ranked. If the tasks were reworded, --pair-by index pairs them."),
    unranked.length > 0 &&
      by === "run" &&
      envs.length > 1 &&
      "The runs are of different environments. --by model joins each model's runs, and --envs chooses some.",
    unscored.length > 0 && `Not ranked, for having no task with a reward: ${firstFew(unscored, ({ name }) => name)}.`,
    board.too_few && "The shared tasks are too few to tell any two rows apart.",
    poolsSteps && "A row pools several steps of training. --kind eval --by step ranks a run's checkpoints.",
    filteredByReward && "Episodes were filtered by their reward, which biases the order.",
  ];
  return warnings.filter((warning) => typeof warning === "string");
}

function firstFew<Item>(items: readonly Item[], name: (item: Item) => string): string {
  const more = items.length > MAX_NAMED ? [`${count(items.length - MAX_NAMED)} more`] : [];
  return new Intl.ListFormat("en").format([...items.slice(0, MAX_NAMED).map(name), ...more]);
}
