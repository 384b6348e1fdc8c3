import { errorReply, Reply, type Routes } from "./http.ts";
import { episodeIds, type Store, type StoredEvaluation, type StoredTrainingRun } from "./store.ts";

/** The pages that a run's URL leads to: plain text that says what arrived. */
export function dashboardRoutes(store: Store): Routes {
  function page(run: StoredEvaluation | StoredTrainingRun | undefined) {
    if (!run) throw errorReply(404, "No such run");
    const ids = episodeIds(store, run.id);
    const sections = [
      `${run.fields.name ?? run.id} (${run.id}, on the Platform emulator)\nStatus: ${run.status}`,
      JSON.stringify("metrics" in run ? { ...run.fields, metrics: run.metrics } : run.fields, null, 2),
      [`Episodes: ${ids.length}`, ...ids].join("\n"),
    ];
    const headers = { "content-type": "text/plain; charset=utf-8", "x-content-type-options": "nosniff" };
    return new Reply(200, `${sections.join("\n\n")}\n`, headers);
  }

  return {
    "GET /dashboard/evaluations/:id": ({ params }) => page(store.evaluations.find(({ id }) => id === params.id)),
    "GET /dashboard/training/:id": ({ params }) => page(store.trainingRuns.find(({ id }) => id === params.id)),
  };
}
