import { compareRuns, digestEpisode, TaskScores } from "@episodekit/aggregates";
import { StartError } from "../../exit.ts";
import { type InputFlags, openInput } from "../../input.ts";
import { print, printJson, warn } from "../../output.ts";
import { describeComparison } from "./text.ts";

interface Flags extends InputFlags {
  readonly pairBy?: string;
  readonly confidence: number;
  readonly json?: boolean;
}

export async function run(pathA: string, pathB: string, flags: Flags): Promise<void> {
  if (pathA === "-" && pathB === "-") throw new StartError("Only one of the two runs can be standard input.");
  const pairBy =
    flags.pairBy === undefined ? "auto" : flags.pairBy === "key" || flags.pairBy === "index" ? flags.pairBy : "field";
  // `data.key` reaches a field that is itself called `key`.
  const taskField = pairBy === "field" ? flags.pairBy?.replace(/^data\./, "") : undefined;

  // A task's hash and a 64-bit index both depend on how numbers were spelled, so the reading is exact.
  const input = await openInput([pathA, pathB], flags);
  async function score(path: string) {
    const runs = input.runsIn(path);
    const scores = new TaskScores({ agents: flags.agents });
    for (const run of runs) {
      for await (const { episode } of input.read(run)) scores.add(digestEpisode(episode, { taskField }));
    }
    if (taskField !== undefined && scores.tasks.length > 0 && scores.tasks.every(({ task }) => task.field === null)) {
      throw new StartError(
        `No task of ${path} has the field "${taskField}". "episodekit show" prints a task's fields.`,
      );
    }
    return { runs, scores };
  }
  const a = await score(pathA);
  const b = await score(pathB);

  const comparison = compareRuns(a.scores, b.scores, { pairBy, confidence: flags.confidence });
  if (flags.json) await printJson(JSON.stringify({ ...comparison, rejected: input.rejected }));
  else await print(describeComparison(comparison, a.runs, b.runs).join("\n"));
  if (comparison.paired_tasks === 0) warn("Nothing was paired. --pair-by names a field that both runs' tasks have.");
}
