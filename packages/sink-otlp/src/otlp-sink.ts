import { asKind, credentialsOf, HttpClient, HttpError, isCredential, secretsOfHeaders } from "@episodekit/http";
import { SpanExporter } from "@episodekit/http/otlp";
import { spanProjector } from "@episodekit/samples/spans";
import { defineSink, type Json, type Sink } from "@episodekit/sink";
import { type OtlpOptions, otlpOptions, type Settings } from "./options.ts";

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

  // In Langfuse and others the key alone chooses the project.
  projectKey: ({ headers }) => JSON.stringify(credentialsOf(headers)),

  open(context) {
    const { options, warn } = context;
    const project = spanProjector(context);
    const http = new HttpClient(options);
    const exporter = new SpanExporter(http, { ...options, warn });

    return {
      async write(batch, signal) {
        if (batch.type !== "episodes") return;
        // An episode with no time of its own goes beside the others of its batch.
        const peer = batch.episodes.flatMap(({ traces }) => traces).find(({ timing }) => timing.start > 0);
        const fallbackTime = Math.min(peer?.timing.start ?? Infinity, Date.now() / 1000);
        return { rejected: await exporter.export(project(batch, { fallbackTime }), signal).catch(advise) };
      },
      close: () => http.close(),
    };
  },
});

function advise(error: unknown): never {
  if (!(error instanceof HttpError)) throw error;
  const fatal = (advice: string) => asKind("fatal", error, advice);
  // Some receivers call a missing header a bad request, which would set every episode aside.
  if (error.kind === "rejected" && /header/i.test(error.body)) throw fatal("Check OTEL_EXPORTER_OTLP_HEADERS");
  if (error.kind !== "fatal") throw error;
  if (error.status < 300) throw fatal("Check the endpoint, and the login in OTEL_EXPORTER_OTLP_HEADERS");
  if ([401, 403].includes(error.status)) throw fatal("Check the credentials in OTEL_EXPORTER_OTLP_HEADERS");
  if (error.status === 415) throw fatal("Try another protocol or compression");
  throw fatal("Check that the endpoint is that of OTLP over HTTP, usually on port 4318");
}
