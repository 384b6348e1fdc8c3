import type { PassOptions, TaskOutcome } from "@episodekit/aggregates";
import { taskOutcomes } from "@episodekit/aggregates/tables";
import { format } from "@episodekit/utils";
import type { Filter } from "../filter.ts";
import type { Source } from "../source.ts";
import { UsageError } from "../usage-error.ts";
import { inputChecks, inputWarnings } from "./input-checks.ts";
import { checkPassOn } from "./pass-on.ts";

export interface TasksQuestion extends Filter, PassOptions {
  /** Which tasks to give. By default all. */
  readonly solved?: readonly TaskOutcome["solved"][] | undefined;
  /** Also names them as `select.include` and `select.exclude` of verifiers and prime-rl do. */
  readonly select?: "idx" | "keys" | undefined;
}

export interface TasksAnswer {
  readonly tasks: readonly TaskOutcome[];
  /** How many tasks there are, however often they were solved. */
  readonly all_tasks: number;
  /** The list that `select` asked for, else null. */
  readonly selection: readonly (number | string)[] | null;
  readonly rejected: number;
  /** Reasons to doubt the list, as sentences for a person. */
  readonly warnings: readonly string[];
}

export async function tasks(source: Source, question: TasksQuestion): Promise<TasksAnswer> {
  const { solved, select, passThreshold = 1, passOn = "reward" } = question;
  checkPassOn(question);
  const { all, checks, rejected } = await source.ask({ ...question, fields: [passOn] }, async ({ snapshot, kept }) => ({
    all: taskOutcomes(kept, question),
    checks: await inputChecks(snapshot),
    rejected: snapshot.rejected,
  }));
  const chosen = all.filter((task) => !solved || solved.includes(task.solved));
  const warnings = inputWarnings(checks);
  const crashed = chosen.filter((task) => task.failed === task.episodes).length;
  if (crashed > 0) {
    warnings.push(
      `Never solved because every episode failed: ${format.plural(crashed, "task")}. --ok leaves failures out.`,
    );
  }
  if (all.every((task) => task.passed === 0) && all.some((task) => task.failed < task.episodes)) {
    warnings.push(
      `No episode reached ${passOn === "reward" ? "a reward" : passOn} of ${passThreshold}. --pass-threshold says what counts as solved.`,
    );
  }
  if (select && chosen.length === 0)
    warnings.push("The list is empty, and verifiers takes an empty include for every task.");
  return {
    tasks: chosen,
    all_tasks: all.length,
    selection: select ? selection(chosen, all, select) : null,
    rejected,
    warnings,
  };
}

function selection(chosen: readonly TaskOutcome[], all: readonly TaskOutcome[], by: "idx" | "keys") {
  const envs = [...new Set(all.map((task) => task.env))];
  if (envs.length > 1)
    throw new UsageError(`A selection is of one taskset. Choose with --envs from ${envs.join(", ")}.`);
  if (by === "keys") return chosen.map((task) => task.key);

  const positions = all.map(({ idx }) => Number(idx ?? Number.NaN));
  if (!positions.every((idx) => Number.isSafeInteger(idx) && idx >= 0) || new Set(positions).size < all.length) {
    throw new UsageError("Not every task has an idx of its own that can be a position. Select by keys instead.");
  }
  return chosen.map(({ idx }) => Number(idx)).sort((a, b) => a - b);
}
