import { stringifyEpisode } from "@episodekit/schema";
import { StartError } from "../../exit.ts";
import { openInput } from "../../input.ts";
import type { InputFlags } from "../../input-flags.ts";
import { print, printJson } from "../../output.ts";
import { describeEpisode } from "./text.ts";

interface Flags extends InputFlags {
  readonly line?: number;
  readonly json?: boolean;
}

export async function run(path: string, id: string | undefined, flags: Flags): Promise<void> {
  const input = await openInput([path], flags);
  const item = await input.ask((dataset) => dataset.find({ ...flags, id }));
  if (!item) {
    const which = [id !== undefined && `with the id ${id}`, flags.line !== undefined && `on line ${flags.line}`];
    const wanted = ["episode", ...which, input.filtered > 0 && "that the filters keep"].filter(Boolean).join(" ");
    throw new StartError(`${path} has no ${wanted}. "episodekit list" prints those that it has.`);
  }
  await (flags.json ? printJson(stringifyEpisode(item.episode)) : print(describeEpisode(item, flags).join("\n")));
}
