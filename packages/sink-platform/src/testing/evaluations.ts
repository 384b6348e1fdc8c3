import { parseExact } from "@episodekit/schema/exact";
import * as z from "zod";
import { timestamp } from "./clock.ts";
import { errorReply, jsonBody, MIB, pageOfSamples, query, Reply, type Request, type Routes } from "./http.ts";
import { keptRow, type Store, type StoredEvaluation, type StoredRow } from "./store.ts";

const id = z.string().min(1);
const object = z.record(z.string(), z.unknown());

const described = z
  .strictObject({
    name: id,
    description: z.string(),
    tags: z.array(z.string()),
    model_name: z.string(),
    dataset: z.string(),
    framework: z.string(),
    task_type: z.string(),
    metadata: object,
    metrics: object,
  })
  .partial();

export const environmentReferences = z.array(z.strictObject({ id, version_id: id.optional() }));

const creation = described
  .extend({ environments: environmentReferences, run_id: id, suite_id: id, team_id: id, is_public: z.boolean() })
  .partial()
  .required({ name: true })
  .refine((body) => body.environments?.length || body.run_id || body.suite_id, "needs environments, a run or a suite");

const update = described.extend({
  status: z.enum(["FAILED", "CANCELLED"]).optional(),
  error_message: z
    .string()
    .refine((text) => [...text].length <= 4096, "at most 4096 characters")
    .optional(),
});

const sample = z.looseObject({
  sample_id: z.string().nullish(),
  example_id: z.number().refine(Number.isInteger).nullish(),
  rollout_number: z.int().nullish(),
  reward: z.number().nullish(),
  info: object.nullish(),
});

const listing = z.object({
  skip: z.coerce.number().int().min(0).default(0),
  limit: z.coerce.number().int().min(1).max(100).default(50),
  team_id: id.optional(),
  environment_id: id.optional(),
  environment_name: id.optional(),
  suite_id: id.optional(),
});

export function addEvaluation(store: Store, fields: StoredRow): StoredEvaluation {
  const id = `eval-${store.evaluations.length + 1}`;
  const evaluation = {
    id,
    fields,
    status: "RUNNING",
    samples: [],
    finalizations: 0,
    createdAt: timestamp(store.clock),
  };
  store.evaluations.push(evaluation);
  return evaluation;
}

export function environmentId(store: Store, name: string): string {
  const id = store.environments.get(name) ?? `env-${store.environments.size + 1}`;
  store.environments.set(name, id);
  return id;
}

export function evaluationRoutes(store: Store): Routes {
  function find({ params }: Request) {
    const evaluation = store.evaluations.find(({ id }) => id === params.id);
    if (!evaluation) throw errorReply(404, "Evaluation not found");
    return evaluation;
  }

  function published(id: string | undefined) {
    if (![...store.environments.values()].includes(id ?? "")) throw errorReply(404, "Environment not found");
    return { data: { id } };
  }

  const view = (evaluation: StoredEvaluation) => ({
    ...evaluation.fields,
    evaluation_id: evaluation.id,
    status: evaluation.status,
    eval_type: "environment",
    environment_ids: environmentIdsOf(evaluation),
    environment_names: [...store.environments].flatMap(([name, id]) =>
      environmentIdsOf(evaluation).includes(id) ? name : [],
    ),
    is_hosted: false,
    total_samples: evaluation.samples.length,
    avg_score: (evaluation.fields.metrics as StoredRow | undefined)?.avg_reward ?? null,
    created_at: evaluation.createdAt,
    updated_at: timestamp(store.clock),
    viewer_url: `${store.origins.platform}/dashboard/evaluations/${evaluation.id}`,
  });

  return {
    "POST /environmentshub/resolve"(request) {
      const { name } = jsonBody(request, z.strictObject({ name: id, team_id: id.optional() }));
      return { data: { id: environmentId(store, name) } };
    },
    "GET /environmentshub/:owner/:name/@latest": ({ params }) =>
      published(store.environments.get(`${params.owner}/${params.name}`)),
    "POST /environmentshub/lookup": (request) => published(jsonBody(request, z.object({ id })).id),

    "POST /evaluations/"(request) {
      const fields = jsonBody(request, creation);
      for (const environment of fields.environments ?? []) published(environment.id);
      return new Reply(201, view(addEvaluation(store, fields)));
    },

    "GET /evaluations/"(request) {
      const { skip, limit, team_id, environment_id, environment_name, suite_id } = query(request, listing);
      const environment = environment_name ? (store.environments.get(environment_name) ?? "") : environment_id;
      const found = store.evaluations
        .filter(({ fields }) => fields.team_id === team_id && (!suite_id || fields.suite_id === suite_id))
        .filter((evaluation) => environment === undefined || environmentIdsOf(evaluation).includes(environment))
        .reverse();
      return { evaluations: found.slice(skip, skip + limit).map(view), total: found.length, skip, limit };
    },

    "GET /evaluations/:id": (request) => view(find(request)),

    "PUT /evaluations/:id"(request) {
      const evaluation = find(request);
      const { status, ...fields } = jsonBody(request, update);
      if (status) requireOpen(evaluation).status = status;
      Object.assign(evaluation.fields, fields);
      return view(evaluation);
    },

    "POST /evaluations/:id/samples"(request) {
      if (request.body.length > 25 * MIB) throw errorReply(413, "Request body exceeds 25 MiB");
      const evaluation = requireOpen(find(request));
      const { samples } = jsonBody(request, z.strictObject({ samples: z.array(sample) }));
      // Parsed again so that a row is served as it was sent, large integers included.
      const rows: StoredRow[] = store.keepBodies ? Object(parseExact(`${request.body}`)).samples : samples;
      for (const row of rows) evaluation.samples.push(keptRow(store, row));
      return { evaluation_id: evaluation.id, samples_pushed: samples.length, status: evaluation.status };
    },

    "GET /evaluations/:id/samples"(request) {
      const { id, samples } = find(request);
      return { evaluation_id: id, ...pageOfSamples(request, samples) };
    },

    "POST /evaluations/:id/finalize"(request) {
      const evaluation = find(request);
      const { metrics } = jsonBody(request, z.strictObject({ metrics: object.optional() }));
      if (evaluation.status !== "COMPLETED") requireOpen(evaluation);
      if (metrics) evaluation.fields.metrics = metrics;
      evaluation.status = "COMPLETED";
      evaluation.finalizations++;
      return { evaluation_id: evaluation.id, status: "PROCESSING" };
    },
  };
}

function requireOpen(evaluation: StoredEvaluation) {
  if (evaluation.status !== "RUNNING") throw errorReply(409, `Evaluation is already ${evaluation.status}`);
  return evaluation;
}

const environmentIdsOf = ({ fields }: StoredEvaluation) =>
  environmentReferences.parse(fields.environments ?? []).map(({ id }) => id);
