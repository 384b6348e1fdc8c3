import { HttpClient, secretsOfHeaders } from "@episodekit/http";
import { defineSink, type Json, type OpenContext, type Sink, SinkError, type Writer } from "@episodekit/sink";
import * as z from "zod";
import { Api } from "./api.ts";
import { type MlflowOptions, mlflowOptions, type Settings } from "./options.ts";
import { deleteEmptyTwins, findOrCreateRun, getRun } from "./remote-run.ts";
import { RunLog } from "./run-log.ts";
import { traceWriter } from "./traces.ts";

const stateShape = z.object({ version: z.literal(1), runId: z.string() });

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
  const api = new Api(http, options.url);
  const saved = readState(context.state);
  const stored = await (saved ? getRun(api, saved.runId, signal) : findOrCreateRun(api, run, options, signal));
  const { run_id, experiment_id } = stored.info;
  if (!saved) await context.save({ version: 1, runId: run_id });

  const log = new RunLog(api, stored, (message) => context.warn?.(message));
  const writeTraces = traceWriter(context, http, api, stored);
  await log.describe(run, stored, signal);

  let running = stored.info.status === "RUNNING";
  async function resume(signal: AbortSignal) {
    if (!running) await log.reopen(signal);
    running = true;
  }

  return {
    async write(batch, signal) {
      await resume(signal);
      if (batch.type === "metrics") return log.metrics([batch], signal);
      return options.traces ? writeTraces(batch, signal) : { skipped: batch.episodes.map(({ id }) => id) };
    },
    async writeMetrics(rows, signal) {
      await resume(signal);
      await log.metrics(rows, signal);
    },
    async finish(end, signal) {
      running = false;
      await log.end(end, await getRun(api, run_id, signal), signal);
      await deleteEmptyTwins(api, run, stored, signal);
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
