import { type CompareOptions, type Comparison, compareRuns, type RunScores } from "@episodekit/aggregates";
import { filtersByReward, type Selection, scoresOf, selectionFilter } from "@episodekit/aggregates/tables";
import type { SavedRun } from "@episodekit/reader";
import { format } from "@episodekit/utils";
import { wording } from "@episodekit/wording";
import { type Filter, filterOf } from "../filter.ts";
import type { Source } from "../source.ts";
import { UsageError } from "../usage-error.ts";
import { inputChecks, inputWarnings } from "./input-checks.ts";

export interface CompareQuestion extends Filter {
  /** `key`, `index`, `none`, or a field of the task's data such as `info.id`. By default the key, else the index. */
  readonly pairBy?: string | undefined;
  /** Of the interval. The default is 0.95. */
  readonly confidence?: number | undefined;
  /** The steps of A and of B. With both, one path will do. Tasks are paired only if most are in both ranges. */
  readonly stepsA?: Filter["steps"];
  readonly stepsB?: Filter["steps"];
}

export interface CompareAnswer extends Comparison {
  /** How many records of the two runs could not be read. */
  readonly rejected: number;
  /** Reasons to doubt the result, as sentences for a person. */
  readonly warnings: readonly string[];
}

interface Path {
  readonly label: string;
  readonly runs: readonly SavedRun[];
}

/** A or B. Within a range of steps, training and evaluation are kept apart: they have other tasks and other sampling. */
type Side = Readonly<Record<"train" | "eval", RunScores>>;

function sideOf(selection: Selection, byKind: boolean): Side {
  const ofKind = (kind: "train" | "eval") => scoresOf(selectionFilter({ kind })(selection));
  if (byKind) return { train: ofKind("train"), eval: ofKind("eval") };
  const scores = scoresOf(selection);
  return { train: scores, eval: scores };
}

export async function compare(
  source: Source,
  paths: readonly Path[],
  question: CompareQuestion,
): Promise<CompareAnswer> {
  const { pairBy: named, confidence, stepsA, stepsB, ...filter } = question;
  const ranged = stepsA !== undefined && stepsB !== undefined;
  if (paths.length !== 2 && !(paths.length === 1 && ranged)) {
    throw new UsageError("Name two runs, A and B, or one run and the steps of both A and B.");
  }
  const way = (["key", "index", "none"] as const).find((known) => known === named);
  // `data.key` reaches a field that is itself called `key`.
  const taskField = way ? undefined : named?.replace(/^data\./, "");

  const ranges = [stepsA, stepsB].map((steps) => selectionFilter(filterOf({ steps }) ?? {}));
  const sides: Side[] = [];
  let rejected = 0;
  const warnings: string[] = [];
  for (const [at, { label, runs }] of paths.entries()) {
    const own = await source.ask({ ...filter, runs, taskField }, async ({ snapshot, kept }) => {
      rejected += snapshot.rejected;
      warnings.push(...inputWarnings(await inputChecks(snapshot)));
      const [shared] = paths.length === 1 ? ranges.reduce((rest, inRange) => inRange(rest), kept).rows : [];
      if (shared !== undefined) {
        const { step } = kept.tables.digest(shared);
        throw new UsageError(`Step ${step} is in both A and B. Choose steps that do not overlap.`);
      }
      const chosen = paths.length === 1 ? ranges : ranges.slice(at, at + 1);
      return chosen.map((inRange) => sideOf(inRange(kept).withAgents(filter.agents), ranged));
    });
    sides.push(...own);
    const tasks = own.flatMap((side) => [...side.train.tasks, ...side.eval.tasks]);
    if (taskField !== undefined && tasks.length > 0 && tasks.every(({ task }) => task.field === null)) {
      throw new UsageError(
        `No task of ${label} has the field "${taskField}". "episodekit show" prints a task's fields.`,
      );
    }
  }

  const [a, b] = sides as [Side, Side];
  const inBoth = (kind: "train" | "eval") => [a, b].every((side) => side[kind].tasks.length > 0);
  const kind = inBoth("train") ? "train" : "eval";
  if (ranged) warnings.push(...checkRanges(a, b, kind));
  const options = { confidence, filteredByReward: filtersByReward(filter) };
  const compared = (pairBy: CompareOptions["pairBy"]) => compareRuns(a[kind], b[kind], { ...options, pairBy });

  // Within one run a task keeps its key, so two with one index are different tasks.
  let comparison = compared(way ?? (taskField ? "field" : paths.length === 1 ? "key" : "auto"));
  const { paired_tasks, only_in_a, only_in_b } = comparison;
  if (ranged && named === undefined && paired_tasks < Math.min(only_in_a.length, only_in_b.length)) {
    comparison = compared("none");
  }
  return { ...comparison, rejected, warnings: [...wording.cautions(comparison), ...warnings] };
}

/** Throws if a range has no episodes of this kind, and says what of the other kind is left out. */
function checkRanges(a: Side, b: Side, kind: "train" | "eval"): string[] {
  const episodes = ({ tasks }: RunScores) => tasks.reduce((sum, task) => sum + task.episodes, 0);
  for (const [name, scores] of Object.entries({ A: a, B: b })) {
    if (episodes(scores.train) + episodes(scores.eval) === 0) {
      throw new UsageError(`No episode is in the steps of ${name}. "episodekit stats --by step" lists the steps.`);
    }
  }
  const other = kind === "train" ? "eval" : "train";
  const left = episodes(a[other]) + episodes(b[other]);
  return left === 0 ? [] : [`Left out: ${format.plural(left, `${other} episode`)}, which --kind ${other} compares.`];
}
