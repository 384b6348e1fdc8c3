import { asKind, type HttpClient, hasStatus } from "@episodekit/http";
import { SpanExporter } from "@episodekit/http/otlp";
import { type Attributes, type Span, spanProjector } from "@episodekit/samples/spans";
import type { EpisodeBatch, OpenContext, Receipt } from "@episodekit/sink";
import type { Api, StoredRun } from "./api.ts";
import { chunks } from "./chunks.ts";
import { classify } from "./failures.ts";
import type { Settings } from "./options.ts";

const MAX_LINKS = 100;

/** The tags of a trace, which MLflow shows in its list and can filter by, and the attributes that they copy. */
const TAGS = {
  episode_id: "episodekit.episode.id",
  env: "episodekit.env",
  task: "episodekit.task.label",
  group_id: "episodekit.group.id",
  kind: "episodekit.kind",
  step: "episodekit.step",
  reward: "episodekit.reward",
};

/** Stores episodes as traces of a run. MLflow replaces a span that it already has. */
export function traceWriter(context: OpenContext<Settings>, http: HttpClient, api: Api, { info }: StoredRun) {
  const { url, maxRequestBytes } = context.options;
  const { run_id, experiment_id, start_time } = info;
  const project = spanProjector(context);
  const exporter = new SpanExporter(http, {
    url: `${url}/v1/traces`,
    headers: { "x-mlflow-experiment-id": experiment_id },
    protocol: "http/protobuf",
    gzip: false,
    resource: {},
    maxRequestBytes,
  });

  return async (batch: EpisodeBatch, signal: AbortSignal): Promise<Receipt> => {
    const traceIds = new Map<string, string>();
    function* traces() {
      // A trace's id is unique across a server's experiments, so it derives from the remote run's.
      for (const trace of project(batch, { idScope: run_id, fallbackTime: start_time / 1000 })) {
        traceIds.set(trace.episodeId, `tr-${trace.traceId}`);
        yield { ...trace, spans: trace.spans.map(forMlflow) };
      }
    }
    const rejected = await exporter.export(traces(), signal).catch(advise);
    for (const { episodeId } of rejected) traceIds.delete(episodeId);
    // The header `x-mlflow-run-id` would link them too, but the server only logs a failure of that.
    for (const trace_ids of chunks([...traceIds.values()], MAX_LINKS))
      await api.call("traces/link-to-run", { run_id, trace_ids }, signal);
    return { rejected };
  };
}

function forMlflow(span: Span): Span {
  const { attributes } = span;
  const total_cost = attributes["episodekit.cost"];
  // Without this, MLflow prices the tokens from its own list.
  const cost = total_cost !== undefined && { "mlflow.llm.cost": JSON.stringify({ total_cost }) };
  return { ...span, attributes: { ...attributes, ...cost, ...(!span.parentSpanId && traceTags(attributes)) } };
}

function traceTags(attributes: Attributes): Attributes {
  // MLflow reads a string as JSON where it can, so each is sent as JSON.
  const tags = Object.entries(TAGS).flatMap(([tag, name]) =>
    name in attributes ? [[`mlflow.traceTag.${tag}`, JSON.stringify(String(attributes[name]))]] : [],
  );
  return Object.fromEntries(tags);
}

function advise(error: unknown): never {
  if (!hasStatus(error, 404, 405, 501)) throw classify(error, "rejected");
  throw asKind("fatal", error, "Traces need MLflow 3 with a SQL store. Add traces=false to send the run without them");
}
