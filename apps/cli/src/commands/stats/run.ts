import { type Dimension, digestEpisode, RunStats, type StatsOptions } from "@episodekit/aggregates";
import { stringifyExact } from "@episodekit/schema";
import { type InputFlags, openInput } from "../../input.ts";
import { print, printJson } from "../../output.ts";

interface Flags extends InputFlags, StatsOptions {
  readonly json?: boolean;
}

/** A person is shown these unasked where a run has several, because a mean across them says little. */
const TELLING: readonly Dimension[] = ["kind", "env", "agent"];

export async function run(paths: readonly string[], flags: Flags): Promise<void> {
  const { rules, passThreshold, by = [] } = flags;
  // Spellings matter only where a task's key is shown or asked for, since it may be a hash of the task's data.
  const input = await openInput(paths, flags, { exact: by.includes("task") || flags.tasks !== undefined });
  const stats = new RunStats({ passThreshold, by: flags.json || by.length > 0 ? by : TELLING });
  for await (const { episode, kind, step } of input) stats.add(digestEpisode(episode, { rules, kind, step }));

  const { episodes, traces, ...rest } = stats.report();
  const report = { episodes, traces, rejected: input.rejected, filtered_out: input.filtered, rules, ...rest };
  if (flags.json) {
    await printJson(stringifyExact(report));
  } else {
    const { describeStats } = await import("./text.ts");
    await print(describeStats(report, input.runs, by).join("\n"));
  }
}
