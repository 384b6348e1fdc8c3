import { stringifyEpisode } from "@episodekit/schema";
import { type InputFlags, openInput } from "../../input.ts";
import { print } from "../../output.ts";

export async function streamEpisodes(paths: readonly string[], flags: InputFlags): Promise<void> {
  const input = await openInput(paths, flags, { exact: true });
  for await (const { episode } of input) if (!(await print(stringifyEpisode(episode)))) return;
  input.noteNonFinite();
}
