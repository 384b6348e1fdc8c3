import type { EpisodeRecord, NewEnd, NewEpisode, NewMetrics, Position } from "@episodekit/monitor/unstable";
import { isConflict } from "./connect.ts";
import type { Names } from "./names.ts";
import type { Store } from "./store.ts";

/** How many requests may await their answers. */
export const WINDOW = 256;

/** An episode without its line, which is at `offset` in a body. */
export interface EpisodeEntry extends Omit<EpisodeRecord, "position">, Pick<NewEpisode, "tally"> {
  readonly body: number;
  readonly offset: number;
  readonly checksum: number;
}

export type LogEntry = EpisodeEntry | NewMetrics | NewEnd;
export type Positioned<T> = T & { readonly position: Position };

interface AppendOptions {
  /** Lets the server recognise metrics that are sent again. */
  readonly messageId?: string;
  /** Where the log must end, for an end whose summary covers all before it. */
  readonly after?: Position;
}

/**
 * A run's records in order: a stream of small messages with no gaps, whose sequence numbers are the positions. Each
 * episode has a subject of its own, and the server refuses a second message on it.
 */
export class Log {
  readonly #store: Store;
  readonly #names: Names["log"];
  #reached: Position = 0;

  constructor(store: Store, names: Names) {
    this.#store = store;
    this.#names = names.log;
  }

  /** Undefined if the run has this episode already, or if the log no longer ends at `after`. */
  async append(entry: LogEntry, { messageId, after }: AppendOptions = {}): Promise<Position | undefined> {
    const { episode, other } = this.#names;
    const [subject, options] =
      entry.type === "episode"
        ? [episode(entry.id), { expect: { lastSubjectSequence: 0 } }]
        : [other, { msgID: messageId, expect: { lastSequence: after } }];
    try {
      return (await this.#store.client.publish(subject, JSON.stringify(entry), options)).seq;
    } catch (error) {
      if (isConflict(error)) return undefined;
      throw error;
    }
  }

  /** Records that the log reaches a position. A new leader may report less, and reading then fails instead of ending early. */
  noteReached(position: Position): void {
    this.#reached = Math.max(this.#reached, position);
  }

  async last(): Promise<Position> {
    this.noteReached((await this.#store.manager.streams.info(this.#names.stream)).state.last_seq);
    return this.#reached;
  }

  async count(): Promise<{ last: Position; episodes: number }> {
    const { stream, other } = this.#names;
    const { state } = await this.#store.manager.streams.info(stream, { subjects_filter: other });
    return { last: state.last_seq, episodes: state.messages - (state.subjects?.[other] ?? 0) };
  }

  /** Asks by sequence number, not through a consumer, so that reading leaves no state to lose in a failover. */
  async read(after: Position, limit: number): Promise<Positioned<LogEntry>[]> {
    const last = after < this.#reached ? this.#reached : await this.last();
    const length = Math.max(0, Math.min(limit, WINDOW, last - after));
    const messages = await Promise.all(Array.from({ length }, (_, index) => this.#message(after + 1 + index)));
    return messages.map((message) => ({ ...message.json<LogEntry>(), position: message.seq }));
  }

  async find(id: string): Promise<EpisodeEntry | undefined> {
    const { stream, episode } = this.#names;
    return (await this.#store.manager.streams.getMessage(stream, { last_by_subj: episode(id) }))?.json();
  }

  /** When a record was stored, in epoch milliseconds. */
  async timeOf(position: Position): Promise<number> {
    return (await this.#message(position)).time.getTime();
  }

  async #message(seq: Position) {
    const message = await this.#store.manager.streams.getMessage(this.#names.stream, { seq });
    if (!message) throw new Error(`${this.#names.stream} lacks message ${seq}`);
    return message;
  }
}
