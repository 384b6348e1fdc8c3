import * as z from "zod";
import { timestamp } from "./clock.ts";
import { environmentReferences } from "./evaluations.ts";
import { errorReply, jsonBody, pageOfSamples, query, Reply, type Routes } from "./http.ts";
import { presign } from "./storage.ts";
import type { Store, StoredRow, StoredTrainingRun } from "./store.ts";
import { USER_ID } from "./traces-runs.ts";

const text = z.string().min(1);
const count = z.int().min(0);
const ofRun = z.strictObject({ run_id: text });
const ofStep = ofRun.extend({ step: count });

const creation = z
  .strictObject({
    name: text,
    batch_size: count,
    rollouts_per_example: count,
    seq_len: count,
    run_config: z.record(z.string(), z.unknown()),
    wandb_project: text,
    wandb_entity: text,
    wandb_run_name: text,
  })
  .partial()
  .extend({ base_model: text, max_steps: count, team_id: text, environments: environmentReferences });

const statusUpdate = z.strictObject({ status: z.enum(["completed", "failed"]), error_message: z.string().optional() });
const optionalCount = z.coerce.number().int().optional();
const SUCCESS = { data: { status: "success" } };

export function addTrainingRun(store: Store, fields: StoredRow, hosted = false): StoredTrainingRun {
  const id = `train-${store.trainingRuns.length + 1}`;
  const run = { id, fields, hosted, status: "running", createdAt: timestamp(store.clock), metrics: [], objects: [] };
  store.trainingRuns.push(run);
  return run;
}

function findRun(store: Store, id: string | undefined, hosted?: boolean) {
  const run = store.trainingRuns.find((run) => run.id === id);
  if (!run) throw errorReply(404, "Run not found");
  if (hosted !== undefined && run.hosted !== hosted)
    throw errorReply(400, `Not ${hosted ? "a hosted" : "an external"} run`);
  return run;
}

function requireOpen(run: StoredTrainingRun) {
  if (run.status !== "running") throw errorReply(409, `Run is already ${run.status}`);
  return run;
}

/** What a trainer calls as it goes. The public root serves external runs, and the internal root hosted ones. */
export function monitoringRoutes(store: Store, hosted: boolean): Routes {
  const openRun = (id: string) => requireOpen(findRun(store, id, hosted));
  let recent: number[] = [];

  function spendMetricsRequest() {
    const now = store.clock.now();
    recent = recent.filter((time) => time > now - 60_000 && time <= now);
    if (recent.length >= store.metricsPerMinute) {
      const seconds = Math.ceil(((recent[0] ?? now) + 60_000 - now) / 1000);
      throw errorReply(429, "Rate limit exceeded", { "retry-after": `${seconds}` });
    }
    recent.push(now);
  }

  return {
    "POST /rft/metrics"(request) {
      spendMetricsRequest();
      const body = jsonBody(request, ofRun.extend({ metrics: z.looseObject({ step: count.optional() }) }));
      const rows = openRun(body.run_id).metrics;
      const { step, _timestamp } = body.metrics;
      // A row with no step is known by its time.
      const index = rows.findLastIndex(
        (row) => row.step === step && (step !== undefined || row._timestamp === _timestamp),
      );
      rows[index < 0 ? rows.length : index] = body.metrics;
      return SUCCESS;
    },

    "POST /rft/samples/presign"(request) {
      const { run_id, step } = jsonBody(request, ofStep);
      return { data: presign(store, openRun(run_id), step) };
    },

    "POST /rft/samples/confirm"(request) {
      const body = jsonBody(request, ofStep.extend({ s3_key: text }));
      const object = openRun(body.run_id).objects.find(({ key, step }) => key === body.s3_key && step === body.step);
      if (!object?.rows) throw errorReply(400, "No object was uploaded under this key");
      object.confirmed = true;
      return SUCCESS;
    },

    "POST /rft/finalize"(request) {
      const body = jsonBody(request, ofRun.extend({ exit_code: z.int().optional(), summary: z.unknown().optional() }));
      const run = findRun(store, body.run_id, hosted);
      if (run.status !== "running") return { data: { status: "success", message: "Run already finalized" } };
      run.status = body.exit_code ? "failed" : "completed";
      return { data: { status: "success", message: "Run finalized" } };
    },
  };
}

/** Creating, closing and reading training runs, which only the public root does. */
export function trainingRoutes(store: Store): Routes {
  const view = ({ id, status, fields }: StoredTrainingRun) => ({ run: { id, name: fields.name ?? id, status } });

  /** A run as the reads give it: in camel case, with its status in capitals. */
  const described = ({ id, status, fields, hosted, createdAt }: StoredTrainingRun) => ({
    id,
    name: fields.name ?? id,
    userId: USER_ID,
    teamId: fields.team_id ?? null,
    kind: hosted ? "SHARED_RFT_HOSTED" : "EXTERNAL",
    status: status.toUpperCase(),
    baseModel: fields.base_model,
    environments: fields.environments ?? [],
    runConfig: fields.run_config,
    maxSteps: fields.max_steps,
    batchSize: fields.batch_size,
    rolloutsPerExample: fields.rollouts_per_example,
    seqLen: fields.seq_len,
    errorMessage: fields.error_message,
    createdAt,
    updatedAt: timestamp(store.clock),
  });

  return {
    "POST /rft/external-runs": (request) => new Reply(201, view(addTrainingRun(store, jsonBody(request, creation)))),

    "PUT /rft/external-runs/:id/status"(request) {
      const run = findRun(store, request.params.id, false);
      const { status, ...fields } = jsonBody(request, statusUpdate);
      requireOpen(run).status = status;
      Object.assign(run.fields, fields);
      return view(run);
    },

    "GET /rft/runs"(request) {
      const { team_id } = query(request, z.object({ team_id: text.optional() }));
      const found = store.trainingRuns.filter(({ fields }) => fields.team_id === team_id).reverse();
      const { samples: runs, ...paging } = pageOfSamples(request, found.map(described));
      return { runs, ...paging };
    },

    "GET /rft/runs/:id": ({ params }) => ({ run: described(findRun(store, params.id)) }),

    "GET /rft/runs/:id/metrics"(request) {
      const range = z.object({ min_step: optionalCount, max_step: optionalCount, limit: optionalCount });
      const { min_step = 0, max_step = Infinity, limit } = query(request, range);
      const inRange = ({ step = 0 }: StoredRow) => Number(step) >= min_step && Number(step) <= max_step;
      return { metrics: findRun(store, request.params.id).metrics.filter(inRange).slice(0, limit) };
    },

    "GET /rft/runs/:id/samples"(request) {
      const { id, objects } = findRun(store, request.params.id);
      const { step } = query(request, z.object({ step: z.coerce.number().int() }));
      // An object shows as soon as it is written, confirmed or not.
      const rows = objects.flatMap((object) => (object.step === step ? (object.rows ?? []) : []));
      return { run_id: id, ...pageOfSamples(request, rows) };
    },

    "GET /rft/runs/:id/progress"({ params }) {
      const confirmed = findRun(store, params.id).objects.filter((object) => object.confirmed);
      const steps = [...new Set(confirmed.map(({ step }) => step))].sort((a, b) => a - b);
      return {
        latestStep: steps.at(-1) ?? null,
        stepsWithSamples: steps,
        stepsWithDistributions: [],
        lastUpdatedAt: timestamp(store.clock),
      };
    },
  };
}
