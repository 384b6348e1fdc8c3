import type { RankQuestion } from "@episodekit/dataset";
import { stringifyExact } from "@episodekit/schema";
import { openInput } from "../../input.ts";
import type { InputFlags } from "../../input-flags.ts";
import { print, printJson } from "../../output.ts";
import { describeRanks } from "./text.ts";

interface Flags extends InputFlags, RankQuestion {
  readonly json?: boolean;
}

export async function run(paths: readonly string[], flags: Flags): Promise<void> {
  const input = await openInput(paths, flags);
  const answer = await input.ask((dataset) => dataset.rank(flags));
  await (flags.json ? printJson(stringifyExact(answer)) : print(describeRanks(answer).join("\n")));
}
