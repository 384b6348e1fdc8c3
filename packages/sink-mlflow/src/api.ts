import type { HttpClient } from "@episodekit/http";
import { SinkError } from "@episodekit/sink";
import * as z from "zod";
import { classify } from "./failures.ts";

export interface Pair {
  readonly key: string;
  readonly value: string;
}

export interface Metric {
  readonly key: string;
  readonly value: number;
  /** Epoch milliseconds. */
  readonly timestamp: number;
  /** MLflow files a point that has none under step 0. */
  readonly step?: number;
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

/** The replies, by the path of their request. One that should be empty must be, or it may be a login's. */
const REPLIES = {
  "experiments/get": experiment,
  "experiments/get-by-name": experiment,
  "experiments/create": z.object({ experiment_id: z.string() }),
  "runs/get": z.object({ run }),
  "runs/create": z.object({ run }),
  "runs/search": z.object({ runs: z.array(run).default([]) }),
  "runs/update": z.object({ run_info: z.object({}) }).or(z.strictObject({})),
  "runs/delete": z.object({}),
  "runs/log-batch": z.strictObject({}),
  "traces/link-to-run": z.strictObject({}),
};

type Path = keyof typeof REPLIES;

/** MLflow's REST API. No request here holds an episode, so a refusal is never an episode's fault, and is fatal. */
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
    const reply = await sent.catch((error: unknown) => {
      throw classify(error, "fatal");
    });
    try {
      return REPLIES[path].parse(JSON.parse(reply.text())) as z.output<(typeof REPLIES)[P]>;
    } catch (cause) {
      throw new SinkError("fatal", `${url} did not answer as MLflow does. Check the address and the login`, { cause });
    }
  }
}
