import type { Selection } from "../tables/selection.ts";

/** The code of the one model that each run judges, by the code of the run's label. It is 0 for a run with several. */
export function soleModels(selection: Selection): Map<number, number> {
  const { episodes, traces } = selection.tables.columns;
  const models = new Map<number, number>();
  for (const row of selection.rows) {
    for (const trace of selection.judged(selection.tracesOf(row))) {
      const [run, model] = [episodes.runLabel[row] as number, traces.model[trace] as number];
      models.set(run, (models.get(run) ?? model) === model ? model : 0);
    }
  }
  return models;
}
