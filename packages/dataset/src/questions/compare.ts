import { type Comparison, compareRuns, TaskScores } from "@episodekit/aggregates";
import { wording } from "@episodekit/aggregates/internal";
import type { SavedRun } from "@episodekit/reader";
import type { Filter } from "../filter.ts";
import type { Source } from "../source.ts";
import { UsageError } from "../usage-error.ts";
import { inputWarnings, withInputChecks } from "./input-checks.ts";

/** @since 1.1.0 */
export interface CompareQuestion extends Filter {
  /** `key`, `index`, or a field of the task's data such as `info.id`. By default the key, else the index. */
  readonly pairBy?: string | undefined;
  /** Of the interval. The default is 0.95. */
  readonly confidence?: number | undefined;
}

/** @since 1.1.0 */
export interface CompareAnswer extends Comparison {
  /** How many records of the two runs could not be read. */
  readonly rejected: number;
  /** Reasons to doubt the result, as sentences for a person. */
  readonly warnings: readonly string[];
}

interface Side {
  readonly label: string;
  readonly runs: readonly SavedRun[];
}

export async function compare(
  source: Source,
  sides: readonly Side[],
  question: CompareQuestion,
): Promise<CompareAnswer> {
  const [sideA, sideB] = sides;
  if (!sideA || !sideB || sides.length > 2) throw new UsageError("To compare runs, open two paths: A, then B.");
  const { pairBy: named, confidence, ...filter } = question;
  const pairBy = named === undefined ? "auto" : named === "key" || named === "index" ? named : "field";
  // `data.key` reaches a field that is itself called `key`.
  const taskField = pairBy === "field" ? named?.replace(/^data\./, "") : undefined;

  let rejected = 0;
  const warnings: string[] = [];
  async function score({ label, runs }: Side): Promise<TaskScores> {
    const scores = new TaskScores({ agents: filter.agents });
    const fold = { add: scores.add.bind(scores), result: () => scores };
    const folded = await source.fold(withInputChecks(fold, runs), { ...filter, runs, taskField });
    rejected += folded.rejected;
    warnings.push(...inputWarnings(folded.result[1]));
    if (taskField !== undefined && scores.tasks.length > 0 && scores.tasks.every(({ task }) => task.field === null)) {
      throw new UsageError(
        `No task of ${label} has the field "${taskField}". "episodekit show" prints a task's fields.`,
      );
    }
    return scores;
  }
  const filteredByReward = (filter.minReward ?? filter.maxReward) !== undefined;
  const comparison = compareRuns(await score(sideA), await score(sideB), { pairBy, confidence, filteredByReward });
  return { ...comparison, rejected, warnings: [...wording.cautions(comparison), ...warnings] };
}
