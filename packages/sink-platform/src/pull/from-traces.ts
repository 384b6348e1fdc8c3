import { patch, stringifyExact } from "@episodekit/schema";
import pLimit from "p-limit";
import * as z from "zod";
import { jsonObject, path } from "../api.ts";
import { refusedWith } from "../http.ts";
import type { Client } from "./client.ts";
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
  /** A trace that was uploaded by itself. */
  readonly bare?: boolean;
}

/** Rebuilds a run's episodes from Traces, which stores each apart from its traces. */
export class TracesDownload {
  /** What Traces lists and does not serve. */
  readonly unreadable: string[] = [];
  readonly #client: Client;
  readonly #runId: string;
  readonly #folder: PullFolder;
  readonly #limit = pLimit(REQUESTS_AT_ONCE);
  /** By upload id. */
  readonly #contexts = new Map<string, unknown>();

  constructor(client: Client, runId: string, folder: PullFolder) {
    this.#client = client;
    this.#runId = runId;
    this.#folder = folder;
  }

  /** How many of the run's episodes have a trace. Throws a `Refusal` if Traces has no such run. */
  async count(): Promise<number> {
    const { traces, signal } = this.#client;
    const reply = z.object({ episode_count: z.number() });
    return (await traces.call("GET", path`/runs/${this.#runId}`, { reply, signal })).episode_count;
  }

  async pullListed(): Promise<void> {
    const query = { run_id: this.#runId };
    const wanted: Wanted[] = [];
    for await (const it of this.#list("/episodes", query, episodeSummary)) {
      wanted.push({ id: it.episode_id, uploadId: it.upload_id });
    }
    for await (const it of this.#list("/traces", query, traceSummary)) {
      this.#contexts.set(it.upload_id, it.context);
      if (!it.episode_id) wanted.push({ id: it.trace_id, uploadId: it.upload_id, bare: true });
    }
    await this.#download(wanted, () => true);
  }

  /** Traces finds an episode's run through its traces. Those with none are looked for among all of the run's time. */
  async pullTraceless({ run, updatedAt }: Description): Promise<void> {
    const query = { created_after: shifted(run.created_at, -MARGIN_MS), created_before: shifted(updatedAt, MARGIN_MS) };
    if (!/^(completed|failed|cancelled)$/i.test(`${run.status}`)) query.created_before = undefined;
    const wanted: Wanted[] = [];
    for await (const it of this.#list("/episodes", query, episodeSummary)) {
      if (!it.run_id) wanted.push({ id: it.episode_id, uploadId: it.upload_id });
    }
    await this.#download(wanted, (envelope) => Object(envelope?.run).id === this.#runId);
  }

  async #download(newestFirst: readonly Wanted[], isOurs: (envelope: Fields | undefined) => boolean): Promise<void> {
    const wanted = newestFirst.filter(({ id }) => !this.#folder.episodeIds.has(id)).reverse();
    for (let start = 0; start < wanted.length; start += EPISODES_IN_AN_APPEND) {
      const records = wanted.slice(start, start + EPISODES_IN_AN_APPEND).map(async (it): Promise<PulledRecord[]> => {
        const stored = await this.#raw(it.bare ? "traces" : "episodes", it.id);
        if (!isOurs(stored)) return [];
        const record = stored && (it.bare ? stored : await this.#withTraces(stored));
        if (!record) this.unreadable.push(it.id);
        const place = placement.safeParse(this.#contexts.get(it.uploadId)).data;
        return record ? [{ key: it.id, episodeId: it.id, json: stringifyExact(record), ...place }] : [];
      });
      await this.#folder.add((await Promise.all(records)).flat());
    }
  }

  /** The whole episode, or undefined if one of its traces is gone. */
  async #withTraces(envelope: Fields): Promise<Fields | undefined> {
    const ids = z.array(z.string()).parse(envelope.traces ?? []);
    const traces = await Promise.all(ids.map((id) => this.#raw("traces", id)));
    if (!traces.every((trace) => trace !== undefined)) return undefined;
    // The uploader put a `run` on each trace, where verifiers has none.
    return patch(envelope, { traces: traces.map((trace) => patch(trace, { run: undefined })) });
  }

  async #raw(collection: "episodes" | "traces", id: string): Promise<Fields | undefined> {
    // A URL cannot hold these as a segment.
    if (id === "." || id === "..") return undefined;
    const { traces, signal } = this.#client;
    const options = { query: { raw: "true" }, reply: jsonObject, exact: true, signal };
    return this.#limit(() => traces.call("GET", path`/${collection}/${id}`, options)).catch((error) => {
      if (!refusedWith(error, 404)) throw error;
      return undefined;
    });
  }

  async *#list<T>(collection: string, filters: Readonly<Record<string, string | undefined>>, item: z.ZodType<T>) {
    const { traces, signal } = this.#client;
    const reply = z.object({ items: z.array(item), next_cursor: z.string().nullish() });
    let cursor: string | undefined;
    do {
      const page = await traces.call("GET", collection, { query: { ...filters, limit: 100, cursor }, reply, signal });
      yield* page.items;
      cursor = page.next_cursor ?? undefined;
    } while (cursor);
  }
}

function shifted(time: string | null, ms: number): string | undefined {
  // Python writes a UTC time with no zone, which `Date` would take as local.
  const parsed = Date.parse(`${time}`.replace(/T[\d:.]+$/, "$&Z"));
  return Number.isFinite(parsed) ? new Date(parsed + ms).toISOString() : undefined;
}
