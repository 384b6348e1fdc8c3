import { appendFileSync, existsSync, readFileSync, renameSync, rmSync } from "node:fs";
import { type Episode, stringifyEpisode, toEpisode } from "@episodekit/schema";
import * as z from "zod";
import type { RunContext } from "../context.ts";

const entrySchema = z.object({
  version: z.literal(1),
  kind: z.enum(["train", "eval"]),
  step: z.number().optional(),
  episode: z.string(),
});

type Label = Pick<z.output<typeof entrySchema>, "kind" | "step">;

/** The file is written again once this many of its characters are of episodes that have been logged. */
const MAX_STALE_CHARACTERS = 2 ** 25;

/**
 * A file of the finished episodes that the monitor does not have yet, such as those that wait for their group or
 * their batch. A resumed run logs them, so a kill loses none.
 *
 * An episode is appended when it arrives, and again as it is about to be logged, with its advantages. Its last line
 * counts. So if the kill came just after it was logged, the monitor gets the same episode and knows it for a repeat.
 */
export class UnloggedEpisodes {
  readonly #path: string;
  readonly #monitor: RunContext["monitor"];
  /** The last line of each episode, by its id. */
  readonly #lines = new Map<string, string>();
  #staleCharacters = 0;

  constructor(path: string, monitor: RunContext["monitor"]) {
    this.#path = path;
    this.#monitor = monitor;
  }

  /** Logs what an earlier attempt left. */
  async recover(): Promise<void> {
    if (!existsSync(this.#path)) return;
    // What follows the last line end is half a write.
    const lines = readFileSync(this.#path, "utf8").split("\n").slice(0, -1);
    const entries = lines.map((line) => entrySchema.parse(JSON.parse(line)));
    const episodes = entries.map(({ kind, step, episode }) => ({ kind, step, episode: toEpisode(episode) }));
    const latest = new Map(episodes.map((entry) => [entry.episode.id, entry]));
    await Promise.all([...latest.values()].map(({ episode, ...label }) => this.#monitor.log([episode], label)));
    rmSync(this.#path);
  }

  /** Keeps episodes until they are logged. The write is synchronous, so that lines stay in order. */
  keep(episodes: readonly Episode[], { kind, step }: Label): void {
    const lines = episodes.map((episode) => {
      const line = `${JSON.stringify({ version: 1, kind, step, episode: stringifyEpisode(episode) })}\n`;
      this.#staleCharacters += this.#lines.get(episode.id)?.length ?? 0;
      this.#lines.set(episode.id, line);
      return line;
    });
    appendFileSync(this.#path, lines.join(""), { mode: 0o600 });
  }

  async log(episodes: readonly Episode[], label: Label): Promise<void> {
    try {
      this.keep(episodes, label);
    } finally {
      await this.#monitor.log(episodes, label);
    }
    for (const { id } of episodes) {
      this.#staleCharacters += this.#lines.get(id)?.length ?? 0;
      this.#lines.delete(id);
    }
    if (this.#lines.size === 0 || this.#staleCharacters > MAX_STALE_CHARACTERS) this.#compact();
  }

  #compact(): void {
    this.#staleCharacters = 0;
    rmSync(`${this.#path}.tmp`, { force: true });
    if (this.#lines.size === 0) {
      rmSync(this.#path, { force: true });
      return;
    }
    for (const line of this.#lines.values()) appendFileSync(`${this.#path}.tmp`, line, { mode: 0o600 });
    renameSync(`${this.#path}.tmp`, this.#path);
  }
}
