import type { Comparison, FieldName } from "@episodekit/aggregates";
import { compareSelections, filtersByReward, type Selection, selectionFilter } from "@episodekit/aggregates/tables";
import type { SavedRun } from "@episodekit/reader";
import { wording } from "@episodekit/wording";
import { type Filter, filterOf } from "../filter.ts";
import type { Source } from "../source.ts";
import { UsageError } from "../usage-error.ts";
import { type Gate, gateOf } from "./gate.ts";
import { inputChecks, inputWarnings } from "./input-checks.ts";
import { parsePairBy, requireTaskField } from "./pair-by.ts";

export interface CompareQuestion extends Filter {
  /** `key`, `index`, `none`, or a field of the task's data such as `info.id`. By default the key, else the index. */
  readonly pairBy?: string | undefined;
  /** Of the interval. The default is 0.95. */
  readonly confidence?: number | undefined;
  /** The steps of A and of B. With both, one path will do. Tasks are paired only if most are in both ranges. */
  readonly stepsA?: Filter["steps"];
  readonly stepsB?: Filter["steps"];
  /** Tasks with one value of this field count as one draw in the interval. The default is `task`. */
  readonly clusterBy?: FieldName | undefined;
  /** Asks for `gate`, with the margin by which B may be worse. True stands for 0. */
  readonly failIfWorse?: number | boolean | undefined;
}

export interface CompareAnswer extends Comparison {
  /** How many records of the two runs could not be read. */
  readonly rejected: number;
  /** Reasons to doubt the result, as sentences for a person. */
  readonly warnings: readonly string[];
  /** Null unless `failIfWorse` was given. */
  readonly gate: Gate | null;
}

interface Path {
  readonly label: string;
  readonly runs: readonly SavedRun[];
}

export async function compare(
  source: Source,
  paths: readonly Path[],
  question: CompareQuestion,
): Promise<CompareAnswer> {
  const { pairBy: named, confidence, clusterBy = "task", failIfWorse = false, stepsA, stepsB, ...filter } = question;
  const [ranged, sameRun] = [stepsA !== undefined && stepsB !== undefined, paths.length === 1];
  if (paths.length !== 2 && !(sameRun && ranged)) {
    throw new UsageError("Name two runs, A and B, or one run and the steps of both A and B.");
  }
  const margin = typeof failIfWorse === "number" ? failIfWorse : 0;
  if (!(margin >= 0)) throw new UsageError(`The margin is how much worse B may be, so it is 0 or more, not ${margin}.`);
  const { pairBy, taskField } =
    named === "none" ? ({ pairBy: named, taskField: undefined } as const) : parsePairBy(named);

  const ranges = [stepsA, stepsB].map((steps) => selectionFilter(filterOf({ steps }) ?? {}));
  const sides: Selection[] = [];
  let rejected = 0;
  const warnings: string[] = [];
  for (const [at, { label, runs }] of paths.entries()) {
    await source.ask({ ...filter, runs, taskField, fields: [clusterBy] }, async ({ snapshot, kept }) => {
      rejected += snapshot.rejected;
      warnings.push(...inputWarnings(await inputChecks(snapshot, { labels: at === paths.length - 1 })));
      const [shared] = sameRun ? ranges.reduce((rest, inRange) => inRange(rest), kept).rows : [];
      if (shared !== undefined) {
        const { step } = kept.tables.digest(shared);
        throw new UsageError(`Step ${step} is in both A and B. Choose steps that do not overlap.`);
      }
      requireTaskField(kept, taskField, label);
      const chosen = sameRun ? ranges : ranges.slice(at, at + 1);
      sides.push(...chosen.map((inRange) => inRange(kept).withAgents(filter.agents)));
    });
  }

  const [a, b] = sides as [Selection, Selection];
  for (const [name, { rows }] of Object.entries({ A: a, B: b })) {
    if (ranged && rows.length === 0) {
      throw new UsageError(`No episode is in the steps of ${name}. "episodekit stats --by step" lists the steps.`);
    }
  }
  const filteredByReward = filtersByReward(filter);
  const options = { pairBy, confidence, clusterBy, sameRun, sampled: ranged, filteredByReward };
  const comparison = compareSelections(a, b, options);
  return {
    ...comparison,
    rejected,
    warnings: [...wording.cautions(comparison), ...warnings],
    gate: failIfWorse === false ? null : gateOf(comparison, margin),
  };
}
