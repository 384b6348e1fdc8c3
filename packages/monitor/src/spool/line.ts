import { type Episode, stringifyEpisode } from "@episodekit/schema";

/** Encoding into room that is known to suffice saves a pass to count the bytes, which is half of the work. */
let scratch: Buffer | undefined;
const SCRATCH_BYTES = 4 * 1024 * 1024;

/** An episode as a spool keeps it: JSON in UTF-8, with its `\n`. */
export function lineOf(episode: Episode): Uint8Array {
  const json = stringifyEpisode(episode);
  if (3 * json.length >= SCRATCH_BYTES) return Buffer.from(`${json}\n`);
  scratch ??= Buffer.allocUnsafeSlow(SCRATCH_BYTES);
  const length = scratch.write(json);
  scratch[length] = 10;
  return Buffer.from(scratch.subarray(0, length + 1));
}
