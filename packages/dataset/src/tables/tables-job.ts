import { crc32 } from "node:zlib";
import {
  type DataField,
  type DigestOptions,
  digestEpisode,
  digestSignals,
  type EpisodeDigest,
  lastReply,
  loadPatterns,
  reward,
} from "@episodekit/aggregates";
import { EpisodeTables, type Search, searcher, type TablesData } from "@episodekit/aggregates/tables";
import type { Assembled, ParsedRecord } from "@episodekit/reader/internal";
import { isRecord, mapList } from "@episodekit/utils";
import { signatureOf } from "../duplicates.ts";
import { hashOf } from "../hash.ts";
import type { Job, ScannedItem } from "../scan/job.ts";
import { Origins } from "./origins.ts";

/** What decides the content of a run's tables. Each combination has an index of its own, but for `ids` and `signals`. */
export interface TableSettings extends Omit<DigestOptions, "kind" | "step"> {
  /** The tables hold no messages, so this is the part of a filter that the job itself applies. */
  readonly search?: Search | undefined;
  /** Also reads every message and token list, for a diagnosis. */
  readonly signals?: boolean | undefined;
  /** Derives every id that was not written, for a question that needs them all. */
  readonly ids?: boolean | undefined;
}

export interface TablesResult {
  readonly figures: TablesData;
  readonly origins: TablesData;
}

/** Is given a record of a stream, and returns the offset at which it can be read again. */
export type KeepRecord = (bytes: Uint8Array, derived: boolean) => number;

export async function tablesJob(
  { search, signals, ids, ...digesting }: TableSettings,
  keep?: KeepRecord,
): Promise<Job<TablesResult>> {
  await loadPatterns(search ?? {});
  const findText = search && searcher(search);
  const [figures, origins] = [new EpisodeTables(), new Origins()];
  // One object serves every episode: a spread for each costs a twentieth of the scan.
  const options: DigestOptions & { kind?: EpisodeDigest["kind"]; step?: number | undefined } = digesting;
  const askedFor = digesting.fields?.length ?? 0;

  function add(item: ScannedItem, isStream: boolean): void {
    const { episode, parts, location } = item;
    options.kind = item.kind;
    options.step = item.step;
    let digest = digestEpisode(episode, options);
    // A lazy episode has lost the last digits of a 64-bit integer in its `info`.
    if ((askedFor > 0 || digesting.taskField) && mayBeRounded(digest, askedFor)) {
      digest = { ...digestEpisode(item.exact(), options), id: digest.id };
    }
    figures.add(digest);

    const row = origins.addRow("episodes");
    const { episodes, traces } = origins.columns;
    const derived = parts.some(lacksId);
    const first = parts[0] as ParsedRecord;
    episodes.generation[row] = origins.code(item.generation);
    episodes.nonFinite[row] = item.nonFinite ?? 0;
    episodes.derived[row] = Number(derived);
    episodes.likeness[row] = derived ? likenessOf(first, digest) : 0;
    episodes.checksum[row] = derived ? crc32(first.record.bytes) : hashOf(episode.id);
    episodes.signature[row] = derived
      ? 0
      : signatureOf(
          episode,
          mapList(digest.traces, (trace) => trace.reward),
        );
    episodes.duplicate[row] = 0;
    episodes.runId[row] = origins.code(episode.run?.id ?? null);
    const arrival = episode.traces[0]?.info.arrival;
    episodes.arrivalStep[row] = item.kind === "train" ? numberIn(arrival, "step") : Number.NaN;
    episodes.arrivalTime[row] = numberIn(arrival, "time");
    episodes.match[row] = origins.code(findText?.(episode) ?? null);
    episodes.recordsStart[row] = origins.sizes.records;
    const kept = isStream && keep ? parts.map(({ record }) => keep(record.bytes, derived)) : undefined;
    episodes.updatesStart[row] = addRecords(location[1], kept);
    episodes.recordsEnd[row] = addRecords(location[2]);
    for (const { id } of episode.traces) traces.id.set(origins.addRow("traces"), id);
    if (signals) origins.addSignals(digestSignals(episode));
  }

  function addRecords(spans: Assembled["location"][1], offsets?: number[]): number {
    const { records } = origins.columns;
    for (const span of spans) {
      const row = origins.addRow("records");
      records.file[row] = origins.code(span[0]);
      records.offset[row] = offsets?.shift() ?? span[1];
      records.length[row] = span[2];
      records.line[row] = span[3];
      records.plain[row] = span[4];
      records.taskIndex[row] = span[6] ?? Number.NaN;
    }
    return origins.sizes.records;
  }

  return {
    compact: true,
    ids,
    readsMessages: signals || search !== undefined,
    perToken: signals ? ["trainer_logprobs"] : [],
    // A thread has one collector at a time, so they all use the same memory.
    start({ path }) {
      figures.clear();
      origins.clear();
      return {
        add: (item) => add(item, path === "-"),
        finish: () => ({ figures: figures.data(), origins: origins.data() }),
      };
    },
  };
}

const numberIn = (mark: unknown, key: string) =>
  isRecord(mark) && typeof mark[key] === "number" ? mark[key] : Number.NaN;

export const lacksId = ({ contentHash, episode }: ParsedRecord) =>
  contentHash !== undefined || episode.id === "" || episode.traces.some(({ id }) => id === "");

/** Such an integer is text in a digest. The fields that were asked for come first there. */
function mayBeRounded({ fields, task }: EpisodeDigest, askedFor: number): boolean {
  const values: unknown[] = fields.slice(0, askedFor).flatMap(([, value]: DataField) => value);
  return [...values, task?.field].some(
    (value) => typeof value === "string" && /^-?\d(\d{15,}|[.\d]*e\+\d+)$/.test(value),
  );
}

/** It uses nothing that the run's config, the order of keys or an annotation can change. */
function likenessOf({ episode, generation }: ParsedRecord, { task }: EpisodeDigest): number {
  const traces = mapList(episode.traces, (trace) => {
    const { start, agent } = trace.timing;
    // A classic row's `info` is a column of its own, but for what the adapter has kept under `legacy`.
    const info = generation.startsWith("v0") ? { ...trace.info, legacy: null } : null;
    const reply = lastReply(trace);
    return [trace.nodes.length, Math.fround(reward(trace)), start, agent.end, info, reply.length, reply.slice(-64)];
  });
  return hashOf([task?.promptHash, traces]);
}
