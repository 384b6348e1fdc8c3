import { asKind, HttpError } from "@episodekit/http";
import {
  describeThinning,
  type EpisodeBatch,
  type MetricsBatch,
  type OpenContext,
  type Receipt,
  SinkError,
  type Writer,
} from "@episodekit/sink";
import { NAME_TRACES, type Settings } from "./config/settings.ts";
import { codeOf } from "./http.ts";
import { metricsRoute } from "./routes/metrics.ts";
import { parquetRoute } from "./routes/parquet.ts";
import { samplesRoute } from "./routes/samples.ts";
import { tracesRoute } from "./routes/traces.ts";
import { Remote } from "./runs/remote.ts";
import { toJson } from "./state.ts";
import { type Outcome, Upload } from "./upload.ts";

export async function openWriter(context: OpenContext<Settings>): Promise<Writer> {
  const upload = new Upload(context);
  const { run, settings } = upload;
  const remote = new Remote(upload);
  const toTraces = settings.tracesUrl ? tracesRoute(upload, settings.tracesUrl) : undefined;
  const toLegacy = run.kind === "train" ? parquetRoute(upload) : samplesRoute(upload);
  const toMetrics = metricsRoute(upload);
  const close = () => upload.http.close();
  let lastRejected: Receipt["rejected"];

  /** Why `auto` should give up on Traces after this failure, if it should. */
  function fallbackReason(error: unknown): string | undefined {
    if (settings.route !== "auto") return undefined;
    if (codeOf(error) === "service_not_enabled" && !upload.state.route) return "Traces is not enabled for this account";
    // An episode without traces has no time, so its receipt says nothing of the window.
    const outside = codeOf(error) === "created_at_out_of_window" && upload.state.traced === 0;
    return outside ? "this run is outside the time window of Traces" : undefined;
  }

  async function store(runId: string, batch: EpisodeBatch, signal: AbortSignal): Promise<Outcome> {
    const optedOut = settings.route === "legacy" || (settings.route === "auto" && settings.tracesOptOut);
    if (!upload.state.route && optedOut) await upload.save({ route: "legacy" });
    if (upload.state.route === "legacy") return toLegacy(runId, batch, signal);
    if (!toTraces && upload.state.route) throw new SinkError("fatal", `this run began on Traces, but ${NAME_TRACES}`);
    if (!toTraces) return fallBack("tracesUrl is not set for this Platform", runId, batch, signal);
    try {
      return await toTraces(runId, batch, signal);
    } catch (error) {
      const reason = fallbackReason(error);
      if (!reason) throw withAdvice(error);
      return fallBack(reason, runId, batch, signal);
    }
  }

  async function fallBack(reason: string, runId: string, batch: EpisodeBatch, signal: AbortSignal): Promise<Outcome> {
    await upload.save({ route: "legacy" });
    upload.warn(`${reason}, so episodes go to the legacy table`);
    return toLegacy(runId, batch, signal);
  }

  async function writeMetrics(rows: readonly MetricsBatch[], signal: AbortSignal): Promise<Receipt | undefined> {
    // An evaluation has no series of metrics, only its summary.
    if (run.kind === "eval") return undefined;
    const { changes } = await toMetrics(await remote.writable(signal), rows, signal);
    const began = !upload.state.metrics?.series?.thinned && describeThinning(changes?.metrics?.series, settings);
    if (began) upload.warn(`so far, ${began}`);
    upload.state = { ...upload.state, ...changes };
    return { state: toJson(upload.state) };
  }

  try {
    await remote.open(context.signal);
  } catch (error) {
    await close();
    throw error;
  }

  return {
    async write(batch, signal) {
      if (batch.type === "metrics") return writeMetrics([batch], signal);
      const thinned =
        settings.everySteps > 1 && batch.kind === "train" && (batch.step ?? 0) % settings.everySteps !== 0;
      if (thinned) return { skipped: batch.episodes.map(({ id }) => id) };
      // The same batch comes again if the monitor could not commit our receipt, which the counters already include.
      if (upload.state.lastBatch !== batch.id) {
        const { changes, rejected } = await store(await remote.writable(signal), batch, signal);
        upload.state = { ...upload.state, ...changes, lastBatch: batch.id };
        lastRejected = rejected;
      }
      return { state: toJson(upload.state), rejected: lastRejected };
    },
    writeMetrics,
    async finish(end, signal) {
      const finished = await remote.finish(end, signal);
      const thinning = describeThinning(upload.state.metrics?.series, settings);
      if (thinning) upload.warn(thinning);
      return finished;
    },
    close,
  };
}

function withAdvice(error: unknown): unknown {
  const needsLegacy =
    error instanceof HttpError && /^(service_not_enabled|created_at_out_of_window)$/.test(`${codeOf(error)}`);
  return needsLegacy ? asKind(error.kind, error, "The legacy table would take it: route=legacy") : error;
}
