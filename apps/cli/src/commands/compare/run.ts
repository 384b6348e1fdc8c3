import type { CompareQuestion } from "@episodekit/dataset";
import { EXIT, StartError } from "../../exit.ts";
import { keepHeapSmall } from "../../heap.ts";
import { openInput } from "../../input.ts";
import type { InputFlags } from "../../input-flags.ts";
import { print, printJson, warn } from "../../output.ts";
import { describeComparison } from "./text.ts";

interface Flags extends InputFlags, CompareQuestion {
  readonly json?: boolean;
}

export async function run(pathA: string, pathB: string | undefined, flags: Flags): Promise<void> {
  if (pathA === "-" && pathB === "-") throw new StartError("Only one of the two runs can be standard input.");
  // A comparison tests every reward and metric name, and some runs name theirs anew in each episode.
  keepHeapSmall();
  const input = await openInput(pathB === undefined ? [pathA] : [pathA, pathB], flags);
  const { comparison, a, b } = await input.ask(async (dataset) => ({
    comparison: await dataset.compare(flags),
    a: dataset.runsIn(pathA),
    b: dataset.runsIn(pathB ?? pathA),
  }));
  if (flags.json) await printJson(JSON.stringify(comparison));
  else await print(describeComparison(comparison, a, b, flags).join("\n"));
  if (comparison.mean_difference === null)
    warn("Nothing was paired. --pair-by names a field that both runs' tasks have.");
  if (comparison.gate?.passed === false) {
    for (const reason of comparison.gate.reasons) warn(`Failed: ${reason}`);
    process.exitCode = EXIT.incomplete;
  }
}
