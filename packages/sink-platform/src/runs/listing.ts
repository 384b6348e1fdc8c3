import * as z from "zod";
import type { Api } from "../api.ts";

const PAGE = 100;
const object = z.record(z.string(), z.unknown());

export const evaluationShape = z.looseObject({
  evaluation_id: z.string().min(1),
  name: z.string().nullish(),
  viewer_url: z.string().nullish(),
  metadata: object.nullish(),
});

export const trainingRunShape = z.looseObject({
  id: z.string().min(1),
  name: z.string().nullish(),
  runConfig: object.nullish(),
});

type Filters = Readonly<Record<string, string | undefined>>;

export async function* listEvaluations(platform: Api, filters: Filters, signal: AbortSignal) {
  const reply = z.object({ evaluations: z.array(evaluationShape), total: z.number() });
  for (let skip = 0; ; ) {
    const query = { skip, limit: PAGE, ...filters };
    const { evaluations, total } = await platform.call("GET", "/evaluations/", { query, reply, signal });
    yield* evaluations;
    skip += evaluations.length;
    if (evaluations.length === 0 || skip >= total) return;
  }
}

export async function* listTrainingRuns(platform: Api, filters: Filters, signal: AbortSignal) {
  // An older service ignores paging, and gives every run with no total.
  const reply = z.object({ runs: z.array(trainingRunShape), total: z.number().nullish() });
  for (let page = 1, seen = 0; ; page++) {
    const query = { page, limit: PAGE, ...filters };
    const { runs, total } = await platform.call("GET", "/rft/runs", { query, reply, signal });
    yield* runs;
    seen += runs.length;
    if (runs.length === 0 || seen >= (total ?? 0)) return;
  }
}
