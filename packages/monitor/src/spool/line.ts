import { type Episode, stringifyEpisode } from "@episodekit/schema";

/** An episode as a spool keeps it: JSON in UTF-8, with its `\n`. */
export function lineOf(episode: Episode): Uint8Array {
  const json = stringifyEpisode(episode);
  const line = Buffer.allocUnsafe(Buffer.byteLength(json) + 1);
  line[line.write(json)] = 10;
  return line;
}
