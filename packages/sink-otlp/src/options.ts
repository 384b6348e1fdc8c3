import * as z from "zod";
import type { ExporterOptions } from "./exporter.ts";
import { type Connection, checkedHeaders } from "./http.ts";
import { type ProjectionSettings, projectionOptions } from "./projection.ts";
import { address, fileOf, pairsOf, SettingProblem, settings, variable } from "./settings.ts";

const protocol = z.enum(["http/protobuf", "http/json"], "expected http/protobuf or http/json");
const compression = z.enum(["gzip", "none"], "expected gzip or none");
const timeout = z.coerce
  .number("expected milliseconds")
  .int()
  .min(0)
  .max(2 ** 31 - 1);

const given = z.strictObject({
  /** The receiver's base address. `/v1/traces` is added unless it ends in that. */
  endpoint: z.string().optional(),
  /** Added to those of `OTEL_EXPORTER_OTLP_HEADERS`. */
  headers: z.record(z.string(), z.string()).default({}),
  protocol: protocol.optional(),
  compression: compression.optional(),
  serviceName: z.string().min(1).optional(),
  /** Tries again after HTTP 500 and the like, which OTLP forbids: the receiver may have stored part of the request. */
  retryServerErrors: z.boolean().default(false),
  ...projectionOptions,
});

/** What the OTLP sink takes. Whatever is left out comes from the standard `OTEL_*` variables. */
export type OtlpOptions = z.input<typeof given>;

export type Settings = ProjectionSettings & Connection & ExporterOptions;

const TRACES_PATH = "/v1/traces";
const DEFAULT_ENDPOINT = "http://localhost:4318";

/** The variable for traces wins over the one for every signal. */
const standard = (suffix: string) => variable(`OTEL_EXPORTER_OTLP_TRACES_${suffix}`, `OTEL_EXPORTER_OTLP_${suffix}`);

function checked<T>(suffix: string, schema: z.ZodType<T>): T | undefined {
  const found = standard(suffix);
  const result = found && schema.safeParse(found.value.toLowerCase());
  if (result?.error) throw new SettingProblem(`${found?.name}: ${result.error.issues[0]?.message}`);
  return result?.data;
}

function resolve({ endpoint, serviceName, ...options }: z.output<typeof given>): Settings {
  const source = endpoint === undefined ? standard("ENDPOINT") : { name: "endpoint", value: endpoint };
  const { url, authorization } = address(source ?? { name: "", value: DEFAULT_ENDPOINT }, DEFAULT_ENDPOINT);
  if (source?.name !== "OTEL_EXPORTER_OTLP_TRACES_ENDPOINT") {
    url.pathname = url.pathname.replace(/(\/v1\/traces)?\/*$/, TRACES_PATH);
  }
  const resource = pairsOf(variable("OTEL_RESOURCE_ATTRIBUTES"));
  const service = serviceName ?? variable("OTEL_SERVICE_NAME")?.value ?? resource["service.name"] ?? "episodekit";
  return {
    ...options,
    url: url.href,
    headers: checkedHeaders(pairsOf(standard("HEADERS")), { authorization }, options.headers),
    protocol: options.protocol ?? checked("PROTOCOL", protocol) ?? "http/protobuf",
    gzip: (options.compression ?? checked("COMPRESSION", compression)) === "gzip",
    timeoutMs: checked("TIMEOUT", timeout),
    resource: { ...resource, "service.name": service },
    tls: {
      ca: fileOf(standard("CERTIFICATE")),
      cert: fileOf(standard("CLIENT_CERTIFICATE")),
      key: fileOf(standard("CLIENT_KEY")),
    },
  };
}

export const otlpOptions = given.transform(settings(resolve));
