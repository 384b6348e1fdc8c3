import { setImmediate } from "node:timers/promises";
import { describeProblem, type Episode, parseEpisode } from "@episodekit/schema";
import { type BatchIdentity, type EpisodeBatch, SinkError } from "@episodekit/sink";
import type { Lines } from "../spool/contract.ts";

/** How much JSON is parsed in one turn of the event loop. Every sink's share can fall in the same turn. */
const TURN_BYTES = 64 * 1024;

const decoder = new TextDecoder();

/** Makes one sink's batches. Once the sink has shown that the bytes are all it needs, lines are no longer parsed. */
export class BatchFactory {
  #hasReadEpisodes = false;
  #isFirst = true;

  async make(identity: BatchIdentity, kind: EpisodeBatch["kind"], { records, jsonl }: Lines): Promise<EpisodeBatch> {
    const episodes: Episode[] = [];
    let offset = 0;
    const parseUpTo = (end: number) => {
      for (let next = records[episodes.length]; next && offset < end; next = records[episodes.length]) {
        episodes.push(parse(decoder.decode(jsonl.subarray(offset, offset + next.bytes))));
        offset += next.bytes;
      }
    };
    // The getter below cannot let the event loop turn, so the work is done here if the sink is likely to use it.
    while ((this.#isFirst || this.#hasReadEpisodes) && episodes.length < records.length) {
      await setImmediate();
      parseUpTo(offset + TURN_BYTES);
    }
    this.#isFirst = false;
    const all = () => {
      this.#hasReadEpisodes = true;
      parseUpTo(jsonl.length);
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
