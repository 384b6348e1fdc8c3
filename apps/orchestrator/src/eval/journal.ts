import { appendFile, stat } from "node:fs/promises";
import { readEpisodes } from "@episodekit/reader";
import { type Episode, stringifyEpisode } from "@episodekit/schema";

/**
 * Every episode of an evaluation, in order of arrival. An episode is written here before it is logged, and a
 * resumed run logs them all again: the monitor passes each only to the sinks that lack it. So a kill between
 * the two writes neither loses an episode nor runs one too many.
 */
export interface Journal {
  replay(): AsyncIterable<Episode>;
  append(episode: Episode): Promise<void>;
}

/** A file of one episode a line, readable by its owner only, that is only ever appended to. */
export function fileJournal(path: string, warn: (message: string) => void): Journal {
  const write = (text: string) => appendFile(path, text, { mode: 0o600 });
  return {
    async *replay() {
      await write("");
      if ((await stat(path)).size === 0) return;
      // Ends the half line that a kill may have left, so that it cannot spoil the next one.
      await write("\n");
      for await (const item of readEpisodes([path])) {
        if (item.type === "episode") yield item.episode;
        else warn(`${path}:${item.line}: ${item.message}. That episode is owed again.`);
      }
    },
    append: (episode) => write(`${stringifyEpisode(episode)}\n`),
  };
}
