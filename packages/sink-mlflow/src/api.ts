import { SinkError } from "@episodekit/sink";
import { type HttpClient, HttpError } from "@episodekit/sink-otlp/internal";
import * as z from "zod";

export interface Pair {
  readonly key: string;
  readonly value: string;
}

export interface Metric {
  readonly key: string;
  readonly value: number;
  /** Epoch milliseconds. */
  readonly timestamp: number;
  readonly step: number;
}

// Protobuf's JSON leaves out an empty list or string, and may write a number as a string.
const pairs = z
  .array(z.object({ key: z.string(), value: z.union([z.string(), z.number()]).default("") }))
  .default([])
  .transform((list) => new Map(list.map(({ key, value }) => [key, value])));

const run = z.object({
  info: z.object({
    run_id: z.string(),
    experiment_id: z.string(),
    status: z.string(),
    start_time: z.coerce.number(),
    lifecycle_stage: z.string(),
  }),
  data: z.object({ params: pairs, metrics: pairs, tags: pairs }).prefault({}),
});

export type StoredRun = z.output<typeof run>;

const experiment = z.object({ experiment: z.object({ experiment_id: z.string(), lifecycle_stage: z.string() }) });

/** The replies that are read, by the path of their request. */
const REPLIES = {
  "experiments/get": experiment,
  "experiments/get-by-name": experiment,
  "experiments/create": z.object({ experiment_id: z.string() }),
  "runs/get": z.object({ run }),
  "runs/create": z.object({ run }),
  "runs/search": z.object({ runs: z.array(run).default([]) }),
  "runs/update": z.object({}),
  "runs/delete": z.object({}),
  "runs/log-batch": z.object({}),
  "traces/link-to-run": z.object({}),
};

type Path = keyof typeof REPLIES;

export const refusedAs = (error: unknown, code: "RESOURCE_DOES_NOT_EXIST" | "RESOURCE_ALREADY_EXISTS") =>
  error instanceof SinkError && error.cause instanceof HttpError && error.message.includes(code);

/** MLflow's REST API. No request here holds an episode, so a refusal is never an episode's fault. */
export class Api {
  readonly #http: HttpClient;
  readonly #url: string;

  constructor(http: HttpClient, url: string) {
    this.#http = http;
    this.#url = url;
  }

  async call<P extends Path>(path: P, fields: object, signal: AbortSignal): Promise<z.output<(typeof REPLIES)[P]>> {
    const url = `${this.#url}/api/2.0/mlflow/${path}`;
    const sent = path.includes("/get")
      ? this.#http.send(`${url}?${new URLSearchParams({ ...fields })}`, { signal })
      : this.#http.send(url, { headers: { "content-type": "application/json" }, body: JSON.stringify(fields), signal });
    const { body } = await sent.catch((error: unknown) => {
      throw error instanceof HttpError && ["fatal", "rejected"].includes(error.kind) ? withRemedy(error) : error;
    });
    try {
      return REPLIES[path].parse(JSON.parse(new TextDecoder().decode(body))) as z.output<(typeof REPLIES)[P]>;
    } catch (cause) {
      throw new SinkError("fatal", `${url} did not answer as MLflow does. Check the address`, { cause });
    }
  }
}

export function withRemedy(error: HttpError): SinkError {
  if (/host header/i.test(error.message)) return error.fatal("Start the server with this host in --allowed-hosts");
  if (error.status === 401 || error.status === 403) {
    return error.fatal("Check MLFLOW_TRACKING_TOKEN, or MLFLOW_TRACKING_USERNAME and MLFLOW_TRACKING_PASSWORD");
  }
  const fromMlflow = error.message.includes("error_code");
  return error.fatal(fromMlflow ? "Check the experiment and the run in MLflow" : "Check the server's address");
}
