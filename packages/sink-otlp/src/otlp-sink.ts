import { defineSink, type Json, type Sink } from "@episodekit/sink";
import * as z from "zod";
import { SpanExporter } from "./exporter.ts";
import { HttpClient, HttpError } from "./http.ts";
import { type OtlpOptions, otlpOptions, type Settings } from "./options.ts";
import { projector } from "./projection.ts";
import { isCredential, secretsOfHeaders } from "./settings.ts";
import { readState } from "./state.ts";

const stateShape = z.object({ version: z.literal(1), rejectedSpans: z.int().min(0) });

const only = <T>(record: Readonly<Record<string, T>>, keep: (name: string) => boolean) =>
  Object.fromEntries(Object.entries(record).filter(([name]) => keep(name)));

/**
 * Sends each episode as a trace of OpenTelemetry GenAI spans, over OTLP/HTTP. A resend has the same ids.
 *
 * @example
 * ```ts
 * createMonitor({ dir: "spool", sinks: [{ sink: otlpSink, options: { endpoint: "http://localhost:4318" } }] });
 * ```
 */
export const otlpSink: Sink<unknown, Json, OtlpOptions> = defineSink<Settings, Json, OtlpOptions>({
  name: "otlp",
  options: otlpOptions,
  // A kill repeats a batch, and not every back end merges repeats, so a batch is small.
  batching: { maxBytes: 2 * 2 ** 20, maxEpisodes: 200, lingerMs: 1000 },
  secrets: ({ headers }) => secretsOfHeaders(headers),

  // Back ends choose a project by a header or by the resource, whose other attributes may change with the machine.
  destination: ({ url, headers, resource, messages }) => ({
    url,
    headers: only(headers, (name) => !isCredential(name)),
    resource: only(resource, (name) => /^service\.name$|project/.test(name)),
    messages,
  }),

  open(context) {
    const { options, warn } = context;
    let rejectedSpans = readState(stateShape, context.state)?.rejectedSpans ?? 0;
    // A receiver may complain of every request, so each kind is told once. The total comes at the end.
    const told = new Set<boolean>();
    function onPartialSuccess(rejected: number, message: string) {
      rejectedSpans += rejected;
      const what = rejected > 0 ? `rejected ${rejected} spans` : "warns";
      if (!told.has(rejected > 0)) warn?.(`the receiver ${what}: ${message || "it gave no reason"}`);
      told.add(rejected > 0);
    }
    const project = projector(context);
    const http = new HttpClient(options);
    const exporter = new SpanExporter(http, { ...options, onPartialSuccess });

    return {
      async write(batch, signal) {
        if (batch.type !== "episodes") return;
        // An episode with no time of its own goes beside the others of its batch.
        const peer = batch.episodes.flatMap(({ traces }) => traces).find(({ timing }) => timing.start > 0);
        const traces = await project(batch, {
          fallbackTime: Math.min(peer?.timing.start ?? Infinity, Date.now() / 1000),
        });
        const rejected = await exporter.export(traces, signal).catch(advise);
        return { rejected, state: { version: 1, rejectedSpans } };
      },
      async finish() {
        if (rejectedSpans > 0)
          warn?.(`the receiver rejected ${rejectedSpans} spans in all, so some traces are not whole`);
      },
      close: () => http.close(),
    };
  },
});

function advise(error: unknown): never {
  if (!(error instanceof HttpError)) throw error;
  // Some receivers call a missing header a bad request, which would set every episode aside.
  if (error.kind === "rejected" && /header/i.test(error.message)) throw error.fatal("Check OTEL_EXPORTER_OTLP_HEADERS");
  if (error.kind !== "fatal") throw error;
  if ([401, 403].includes(error.status)) throw error.fatal("Check the credentials in OTEL_EXPORTER_OTLP_HEADERS");
  if (error.status === 415) throw error.fatal("Try another protocol or compression");
  throw error.fatal("Check that the endpoint is that of OTLP over HTTP, usually on port 4318");
}
