import { hasStatus } from "@episodekit/http";
import { patch, stringifyExact } from "@episodekit/schema";
import pLimit from "p-limit";
import * as z from "zod";
import { type Api, jsonObject, path } from "../api.ts";
import type { Description, Fields } from "./describe.ts";
import type { PulledRecord, PullFolder } from "./folder.ts";

const REQUESTS_AT_ONCE = 8;
const EPISODES_IN_AN_APPEND = 32;
/** How far outside a run's own times its episodes are looked for. */
const MARGIN_MS = 3_600_000;

const episodeSummary = z.object({ episode_id: z.string(), upload_id: z.string(), run_id: z.string().nullish() });
const traceSummary = z.object({
  trace_id: z.string(),
  upload_id: z.string(),
  episode_id: z.string().nullish(),
  context: jsonObject.nullish(),
});
/** Our sink writes where a batch belongs into its upload's context, because an episode need not say so itself. */
const placement = z.object({ step: z.string().regex(/^\d+$/).transform(Number), kind: z.enum(["train", "eval"]) });

interface Wanted {
  readonly id: string;
  readonly uploadId: string;
  /** A `trace` was uploaded by itself. An `unfiled` episode may be of any run. */
  readonly type: "episode" | "trace" | "unfiled";
}

/** Rebuilds a run's episodes from Traces, which stores each apart from its traces. */
export class TracesDownload {
  /** What Traces lists and does not serve. */
  readonly unreadable: string[] = [];
  readonly #traces: Api;
  readonly #signal: AbortSignal;
  readonly #runId: string;
  readonly #folder: PullFolder;
  readonly #limit = pLimit(REQUESTS_AT_ONCE);
  /** By upload id. */
  readonly #contexts = new Map<string, unknown>();
  /** The episode that each listed trace belongs to, or null if several list it. */
  readonly #owners = new Map<string, string | null>();

  constructor(traces: Api, runId: string, folder: PullFolder, signal: AbortSignal) {
    this.#traces = traces;
    this.#signal = signal;
    this.#runId = runId;
    this.#folder = folder;
  }

  /** How many of the run's episodes have a trace. Throws an `HttpError` if Traces has no such run. */
  async count(): Promise<number> {
    const signal = this.#signal;
    const reply = z.object({ episode_count: z.number() });
    return (await this.#traces.call("GET", path`/runs/${this.#runId}`, { reply, signal })).episode_count;
  }

  /** Pulls the episodes that Traces files under the run. With `traceless`, it also looks for those with no trace. */
  async pull(description: Description, { traceless }: { readonly traceless: boolean }): Promise<void> {
    const ofRun = { run_id: this.#runId };
    // Newest first, as Traces lists them.
    const wanted = new Map<string, Wanted>();
    // Traces finds an episode's run through its traces, so those with none are among all episodes of the run's time.
    for (const query of traceless ? [timeOf(description), ofRun] : [ofRun]) {
      for await (const { episode_id: id, upload_id, run_id } of this.#list("/episodes", query, episodeSummary)) {
        const listed = query === ofRun || run_id === this.#runId;
        if (listed || !run_id) wanted.set(id, { id, uploadId: upload_id, type: listed ? "episode" : "unfiled" });
      }
    }
    for await (const { trace_id: id, upload_id, episode_id, context } of this.#list("/traces", ofRun, traceSummary)) {
      this.#contexts.set(upload_id, context);
      const owner = episode_id ?? id;
      this.#owners.set(id, this.#owners.has(id) && this.#owners.get(id) !== owner ? null : owner);
      if (!episode_id) wanted.set(id, { id, uploadId: upload_id, type: "trace" });
    }
    await this.#download([...wanted.values()].filter(({ id }) => !this.#folder.episodeIds.has(id)).reverse());
  }

  async #download(wanted: readonly Wanted[]): Promise<void> {
    for (let start = 0; start < wanted.length; start += EPISODES_IN_AN_APPEND) {
      const records = wanted.slice(start, start + EPISODES_IN_AN_APPEND).map(async (it): Promise<PulledRecord[]> => {
        const stored = await this.#raw(it.type === "trace" ? "traces" : "episodes", it.id);
        if (it.type === "unfiled" && Object(stored?.run).id !== this.#runId) return [];
        const record = stored && (it.type === "trace" ? stored : await this.#withTraces(stored));
        if (!record) this.unreadable.push(it.id);
        const place = placement.safeParse(this.#contexts.get(it.uploadId)).data;
        return record ? [{ key: it.id, episodeId: it.id, json: stringifyExact(record), ...place }] : [];
      });
      await this.#folder.add((await Promise.all(records)).flat());
    }
  }

  /** The whole episode, or undefined if one of its traces is gone, or another has taken its id. */
  async #withTraces(envelope: Fields): Promise<Fields | undefined> {
    const ids = z.array(z.string()).parse(envelope.traces ?? []);
    const traces = await Promise.all(ids.map((id) => this.#raw("traces", id)));
    if (!traces.every((trace) => trace !== undefined)) return undefined;
    for (const [index, id] of ids.entries()) {
      const run = Object(traces[index]?.run).id ?? this.#runId;
      if (run !== this.#runId || (await this.#ownerOf(id)) !== envelope.id) return undefined;
    }
    // The uploader put a `run` on each trace, where verifiers has none.
    return patch(envelope, { traces: traces.map((trace) => patch(trace, { run: undefined })) });
  }

  /** The episode whose trace Traces serves under an id. */
  async #ownerOf(traceId: string): Promise<string | null | undefined> {
    const options = { reply: traceSummary, signal: this.#signal };
    return this.#owners.get(traceId) ?? (await this.#traces.call("GET", path`/traces/${traceId}`, options)).episode_id;
  }

  async #raw(collection: "episodes" | "traces", id: string): Promise<Fields | undefined> {
    // A URL cannot hold these as a segment.
    if (id === "." || id === "..") return undefined;
    const signal = this.#signal;
    const options = { query: { raw: "true" }, reply: jsonObject, exact: true, signal };
    return this.#limit(() => this.#traces.call("GET", path`/${collection}/${id}`, options)).catch((error) => {
      if (!hasStatus(error, 404)) throw error;
      return undefined;
    });
  }

  async *#list<T>(collection: string, filters: Readonly<Record<string, string | undefined>>, item: z.ZodType<T>) {
    const signal = this.#signal;
    const reply = z.object({ items: z.array(item), next_cursor: z.string().nullish() });
    let cursor: string | undefined;
    do {
      const page = await this.#traces.call("GET", collection, {
        query: { ...filters, limit: 100, cursor },
        reply,
        signal,
      });
      yield* page.items;
      cursor = page.next_cursor ?? undefined;
    } while (cursor);
  }
}

function timeOf({ run, updatedAt }: Description) {
  const end = /^(completed|failed|cancelled)$/i.test(`${run.status}`) ? updatedAt : null;
  return { created_after: shifted(run.created_at, -MARGIN_MS), created_before: shifted(end, MARGIN_MS) };
}

function shifted(time: string | null, ms: number): string | undefined {
  // Python writes a UTC time with no zone, which `Date` would take as local.
  const parsed = Date.parse(`${time}`.replace(/T[\d:.]+$/, "$&Z"));
  return Number.isFinite(parsed) ? new Date(parsed + ms).toISOString() : undefined;
}
