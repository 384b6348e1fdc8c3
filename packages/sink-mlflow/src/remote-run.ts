import { shortHash } from "@episodekit/samples/spans";
import { type OpenContext, type Run, SinkError } from "@episodekit/sink";
import type { Api, StoredRun } from "./api.ts";
import { isInvalid, refusedAs } from "./failures.ts";
import type { Settings } from "./options.ts";

/** Written as a run is created. It is a hash, because MLflow's filters cannot quote every id. */
const MARKER_TAG = "episodekit.marker";

const markerOf = (run: Run) => shortHash(32, run.id);

/**
 * The MLflow run of a run of ours. MLflow chooses a run's id, so one that was created just before a kill is found
 * again by its tag.
 */
export async function findOrCreateRun(api: Api, run: Run, { experiment }: Settings, signal: AbortSignal) {
  const experiment_id = await findOrCreateExperiment(api, experiment, signal);
  const [found] = await markedRuns(api, run, experiment_id, signal);
  if (found) return found;
  const tags = [{ key: MARKER_TAG, value: markerOf(run) }];
  const run_name = run.name.slice(0, 250).toWellFormed();
  return (await api.call("runs/create", { experiment_id, run_name, start_time: Date.now(), tags }, signal)).run;
}

/** The run that `MLFLOW_RUN_ID` names, unless there is none, or it already holds another run of ours. */
export async function launchersRun(api: Api, { run, options, warn, signal }: OpenContext<Settings>) {
  if (!options.runId) return undefined;
  const found = await findRun(api, options.runId, signal);
  const holder = found?.data.tags.get("episodekit.run_id") ?? run.id;
  const problem = found ? holder !== run.id && "already holds another run" : "names no run on this server";
  warn?.(`MLFLOW_RUN_ID=${options.runId} ${problem ? `${problem}, so this run gets its own` : "is written into"}`);
  return problem ? undefined : found;
}

/** The run with this id, unless it is unknown or deleted. */
export async function findRun(api: Api, run_id: string, signal: AbortSignal): Promise<StoredRun | undefined> {
  const found = await api
    .call("runs/get", { run_id }, signal)
    .catch((error) => (isInvalid(error) ? undefined : absent(error)));
  return found?.run.info.lifecycle_stage === "active" ? found.run : undefined;
}

/** A run that was created earlier, as it is now. */
export async function getRun(api: Api, run_id: string, signal: AbortSignal): Promise<StoredRun> {
  const found = await findRun(api, run_id, signal);
  if (found) return found;
  throw new SinkError("fatal", `the MLflow run ${run_id} was deleted. Restore it, or start over with --fresh`);
}

/** Deletes the empty run that is left if a slow server carried out a `create` after we had given up and sent another. */
export async function deleteEmptyTwins(api: Api, run: Run, { info }: StoredRun, signal: AbortSignal): Promise<void> {
  for (const { info: twin, data } of await markedRuns(api, run, info.experiment_id, signal)) {
    const untouched = [...data.tags.keys()].every((key) => key === MARKER_TAG || key.startsWith("mlflow."));
    const empty = untouched && data.params.size + data.metrics.size === 0;
    if (empty && twin.run_id !== info.run_id) await api.call("runs/delete", { run_id: twin.run_id }, signal);
  }
}

/** Oldest first. */
async function markedRuns(api: Api, run: Run, experimentId: string, signal: AbortSignal): Promise<StoredRun[]> {
  const filter = `tags.\`${MARKER_TAG}\` = '${markerOf(run)}'`;
  const query = { experiment_ids: [experimentId], filter, order_by: ["attributes.start_time ASC"] };
  return (await api.call("runs/search", query, signal)).runs;
}

async function findOrCreateExperiment(api: Api, wanted: Settings["experiment"], signal: AbortSignal): Promise<string> {
  const found =
    "id" in wanted
      ? await api.call("experiments/get", { experiment_id: wanted.id }, signal)
      : await api.call("experiments/get-by-name", { experiment_name: wanted.name }, signal).catch(absent);
  if (found?.experiment.lifecycle_stage === "active") return found.experiment.experiment_id;
  if (found) {
    const name = "id" in wanted ? wanted.id : wanted.name;
    throw new SinkError(
      "fatal",
      `the experiment ${name} was deleted. Restore it, or choose another with experiment=NAME`,
    );
  }
  try {
    return (await api.call("experiments/create", wanted, signal)).experiment_id;
  } catch (error) {
    if (!refusedAs(error, "RESOURCE_ALREADY_EXISTS")) throw error;
    throw new SinkError("retry", "another run has just created the experiment", { cause: error });
  }
}

function absent(error: unknown): undefined {
  if (!refusedAs(error, "RESOURCE_DOES_NOT_EXIST")) throw error;
}
