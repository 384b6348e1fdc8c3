import { pipeline } from "node:stream/promises";
import type { TableName } from "@episodekit/dataset";
import { stringifyEpisode } from "@episodekit/schema";
import { openInput } from "../../input.ts";
import type { InputFlags } from "../../input-flags.ts";
import { print } from "../../output.ts";

export async function streamEpisodes(paths: readonly string[], flags: InputFlags): Promise<void> {
  const input = await openInput(paths, flags, { exact: true });
  for await (const { episode } of input) if (!(await print(stringifyEpisode(episode)))) return;
  input.noteNonFinite();
}

export async function streamTable(name: TableName, paths: readonly string[], flags: InputFlags): Promise<void> {
  const input = await openInput(paths, flags);
  await input.ask((dataset) => pipeline(dataset.table(name, flags), process.stdout));
}
