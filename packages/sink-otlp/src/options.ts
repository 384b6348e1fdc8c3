import { unescape as decode } from "node:querystring";
import {
  address,
  checkedHeaders,
  checkProxies,
  fileOf,
  type HttpOptions,
  reportingProblems,
  type Setting,
  SettingProblem,
  variable,
} from "@episodekit/http";
import type { ExporterOptions } from "@episodekit/http/otlp";
import { type SpanSettings, spanOptions } from "@episodekit/samples/spans";
import * as z from "zod";

const protocol = z.enum(["http/protobuf", "http/json"], "expected http/protobuf or http/json");
const compression = z.enum(["gzip", "none"], "expected gzip or none");
/** The standard means milliseconds and Python's SDK means seconds. No one wants a time-out of under a second. */
const timeout = z.coerce
  .number("expected milliseconds")
  .min(0)
  .max(2 ** 31 - 1)
  .transform((given) => Math.ceil(given < 1000 ? given * 1000 : given));

const given = z.strictObject({
  /** The receiver's address. `/v1/traces` is added if it is missing. The default is `OTEL_EXPORTER_OTLP_ENDPOINT` or `http://localhost:4318`. */
  endpoint: z.string().optional(),
  /** Headers beside those of `OTEL_EXPORTER_OTLP_HEADERS`, each written as `headers.NAME=value`. */
  headers: z.record(z.string(), z.string()).default({}),
  /** The default is `OTEL_EXPORTER_OTLP_PROTOCOL` or `http/protobuf`. There is no gRPC. */
  protocol: protocol.optional(),
  /** The default is `OTEL_EXPORTER_OTLP_COMPRESSION` or `none`. */
  compression: compression.optional(),
  /** The default is `OTEL_SERVICE_NAME` or `episodekit`. */
  serviceName: z.string().min(1).optional(),
  ...spanOptions,
});

/** What the OTLP sink takes. Whatever is left out comes from the standard `OTEL_*` variables. */
export type OtlpOptions = z.input<typeof given>;

export type Settings = SpanSettings & HttpOptions & ExporterOptions & Required<Pick<HttpOptions, "headers">>;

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

/** OpenTelemetry's lists: `key=value,key=value`, percent-encoded. Its own parser drops a bad entry in silence. */
function pairsOf(setting: Setting | undefined): Record<string, string> {
  const entries = (setting?.value ?? "").split(",").filter((entry) => entry.trim());
  const pairs = entries.map((entry, index) => {
    const [, key, value = ""] = /^([^=]+)=(.*)$/s.exec(entry.trim()) ?? [];
    if (key) return [decode(key.trim()), decode(value.trim())];
    throw new SettingProblem(
      `entry ${index + 1} of ${setting?.name} is not key=value. Write a comma in a value as %2C`,
    );
  });
  return Object.fromEntries(pairs);
}

function resolve({ endpoint, serviceName, ...options }: z.output<typeof given>): Settings {
  checkProxies();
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

export const otlpOptions = given.transform(reportingProblems(resolve));
