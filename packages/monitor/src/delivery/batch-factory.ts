import { setImmediate } from "node:timers/promises";
import { describeProblem, type Episode, parseEpisode } from "@episodekit/schema";
import { type BatchIdentity, type EpisodeBatch, SinkError } from "@episodekit/sink";
import type { EpisodeRecord, Lines, Position } from "../spool/contract.ts";
import { startSlice } from "../waiting.ts";

/** Short, because every sink's slice, and the intake's, can fall in the same turn of the event loop. */
const PARSE_SLICE_MS = 1;

/** An episode that is still in memory from when it was logged. */
export type CacheLookup = (position: Position) => Episode | undefined;

/** Makes one sink's batches. Lines are parsed only for a sink that reads `episodes`. */
export class BatchFactory {
  readonly #recall: CacheLookup | undefined;
  #readsEpisodes = false;
  #made = 0;

  constructor(recall: CacheLookup | undefined) {
    this.#recall = recall;
  }

  /** False once the sink has shown that the bytes are all it needs. */
  get wantsEpisodes(): boolean {
    return this.#readsEpisodes || this.#made < 2;
  }

  async make(identity: BatchIdentity, kind: EpisodeBatch["kind"], { records, jsonl }: Lines): Promise<EpisodeBatch> {
    this.#made++;
    const episodes: Episode[] = [];
    const decoder = new TextDecoder();
    let offset = 0;
    const parseUntil = (enough: () => boolean) => {
      while (episodes.length < records.length && !enough()) {
        const { position, bytes } = records[episodes.length] as EpisodeRecord;
        episodes.push(this.#recall?.(position) ?? parse(decoder.decode(jsonl.subarray(offset, offset + bytes))));
        offset += bytes;
      }
    };
    // The getter cannot yield. So once a sink is known to use it, the work is done beforehand, in slices.
    while (this.#readsEpisodes && episodes.length < records.length) {
      parseUntil(startSlice(PARSE_SLICE_MS));
      await setImmediate();
    }
    const all = () => {
      this.#readsEpisodes = true;
      parseUntil(() => false);
      return Object.freeze(episodes);
    };
    return {
      type: "episodes",
      ...identity,
      kind,
      get episodes() {
        return all();
      },
      // No spool reads into shared memory, and `fetch` takes only a body that is typed so.
      jsonl: () => jsonl as Uint8Array<ArrayBuffer>,
    };
  }
}

function parse(line: string): Episode {
  const result = parseEpisode(line);
  if (result.ok) return result.episode;
  // The line was valid when it was logged, so redaction has broken it.
  throw new SinkError("rejected", `no longer a valid episode: ${describeProblem(result.problem)}`);
}
