import { credentialsOf, HttpClient, secretsOfHeaders } from "@episodekit/http";
import {
  defineSink,
  describeThinning,
  type Json,
  type MetricsBatch,
  type OpenContext,
  type SeriesState,
  type Sink,
  SinkError,
  toSeries,
  type Writer,
} from "@episodekit/sink";
import { isRecord } from "@episodekit/utils";
import * as z from "zod";
import { Api } from "./api.ts";
import { type MlflowOptions, mlflowOptions, type Settings } from "./options.ts";
import { deleteEmptyTwins, findOrCreateRun, findRun, getRun, launchersRun } from "./remote-run.ts";
import { RunLog } from "./run-log.ts";
import { traceWriter } from "./traces.ts";

const stateShape = z.object({
  version: z.literal(1),
  runId: z.string(),
  series: z.custom<SeriesState>(isRecord).optional(),
  /** How many values MLflow has refused. */
  refused: z.int().optional(),
});

/**
 * Keeps one MLflow run for each run: its parameters, metrics, summary and status, and a trace for each episode.
 *
 * @example
 * ```ts
 * createMonitor({ dir: "spool", sinks: [{ sink: mlflowSink, options: { url: "http://localhost:5000" } }] });
 * ```
 */
export const mlflowSink: Sink<unknown, Json, MlflowOptions> = defineSink<Settings, Json, MlflowOptions>({
  name: "mlflow",
  options: mlflowOptions,
  // The server stores a request in one transaction, which must end within the monitor's time-out.
  batching: { maxBytes: 2 * 2 ** 20, maxEpisodes: 100, lingerMs: 1000 },
  secrets: ({ headers }) => secretsOfHeaders(headers),

  destination({ url, headers, experiment, traces, messages }) {
    return { url, workspace: headers["x-mlflow-workspace"], experiment, traces, messages };
  },

  // A gateway may choose the server by the login alone.
  projectKey: ({ headers, runId }) => JSON.stringify([credentialsOf(headers), runId]),

  async sameProject(state, options, signal) {
    const saved = readState(state);
    if (!saved || (options.runId ?? saved.runId) !== saved.runId) return false;
    const http = new HttpClient(options);
    const found = await findRun(new Api(http, options.url), saved.runId, signal).finally(() => http.close());
    return found !== undefined;
  },

  async open(context) {
    const http = new HttpClient(context.options);
    try {
      return await openWriter(context, http);
    } catch (error) {
      await http.close();
      throw error;
    }
  },
});

async function openWriter(context: OpenContext<Settings>, http: HttpClient): Promise<Writer> {
  const { run, options, signal } = context;
  const warn = (message: string) => context.warn?.(message);
  const api = new Api(http, options.url);
  const saved = readState(context.state);
  const stored = saved
    ? await getRun(api, saved.runId, signal)
    : ((await launchersRun(api, context)) ?? (await findOrCreateRun(api, run, options, signal)));
  const { run_id, experiment_id } = stored.info;
  if (!saved) await context.save({ version: 1, runId: run_id });

  const log = new RunLog(api, stored, saved?.refused ?? 0, warn);
  const writeTraces = traceWriter(context, http, api, stored);
  await log.describe(run, stored, signal);

  let running = stored.info.status === "RUNNING";
  async function resume(signal: AbortSignal) {
    if (!running) await log.reopen(signal);
    running = true;
  }

  let series = saved?.series;
  async function writeMetrics(rows: readonly MetricsBatch[], signal: AbortSignal) {
    await resume(signal);
    const next = toSeries(rows, series, options);
    await log.metrics(next.rows, signal);
    const began = !series?.thinned && describeThinning(next.state, options);
    if (began) warn(`so far, ${began}`);
    series = next.state;
    return { state: { version: 1, runId: run_id, series, refused: log.refused } };
  }

  return {
    async write(batch, signal) {
      if (batch.type === "metrics") return writeMetrics([batch], signal);
      await resume(signal);
      return options.traces ? writeTraces(batch, signal) : { skipped: batch.episodes.map(({ id }) => id) };
    },
    writeMetrics,
    async finish(end, signal) {
      running = false;
      await log.end(end, await getRun(api, run_id, signal), signal);
      await deleteEmptyTwins(api, run, stored, signal);
      const thinning = describeThinning(series, options);
      if (thinning) warn(thinning);
      if (log.refused > 0) warn(`MLflow refused ${log.refused} of the run's values, and has the rest`);
      return { url: `${options.url}/#/experiments/${experiment_id}/runs/${run_id}` };
    },
    close: () => http.close(),
  };
}

function readState(saved: Json | undefined) {
  const result = stateShape.optional().safeParse(saved);
  if (result.success) return result.data;
  throw new SinkError("fatal", "the saved state is not this release's. Upgrade episodekit, or start over with --fresh");
}
