import type { EpisodeItem } from "@episodekit/reader";
import { stringifyEpisode } from "@episodekit/schema";
import { StartError } from "../../exit.ts";
import { type Input, type InputFlags, openInput } from "../../input.ts";
import { print, printJson } from "../../output.ts";
import { describeEpisode } from "./text.ts";

interface Flags extends InputFlags {
  readonly line?: number;
  readonly json?: boolean;
}

/** So many random digits name one episode, and spare reading the rest of a large run. */
const RANDOM_PREFIX = /^(?=.*[a-f])(?!.*(.)\1{4})[\da-f]{12,}$/;

export async function run(path: string, id: string | undefined, flags: Flags): Promise<void> {
  const input = await openInput([path], flags);
  const item = await find(input, id, flags.line);
  if (!item) {
    const which = [id !== undefined && `with the id ${id}`, flags.line !== undefined && `on line ${flags.line}`];
    const wanted = ["episode", ...which, input.filtered > 0 && "that the filters keep"].filter(Boolean).join(" ");
    throw new StartError(`${path} has no ${wanted}. "episodekit list" prints those that it has.`);
  }
  await (flags.json ? printJson(stringifyEpisode(item.episode)) : print(describeEpisode(item, flags).join("\n")));
}

async function find(input: Input, id: string | undefined, line: number | undefined): Promise<EpisodeItem | undefined> {
  let first: EpisodeItem | undefined;
  let rival: string | undefined;
  for await (const item of input) {
    if (line !== undefined && item.line !== line) continue;
    const ids = [item.episode.id, ...item.episode.traces.map((trace) => trace.id)];
    if (id === undefined || ids.includes(id)) return item;
    if (!ids.some((whole) => whole.startsWith(id))) continue;
    if (RANDOM_PREFIX.test(id)) return item;
    first ??= item;
    if (item.episode.id !== first.episode.id) rival ??= item.episode.id;
  }
  if (first && rival !== undefined) {
    throw new StartError(
      `Several episodes match ${id}, such as ${first.episode.id} and ${rival}. Give more of the id.`,
    );
  }
  return first;
}
