import type { Command } from "commander";
import { addFilterFlags } from "../../filters.ts";
import { addInputFlags } from "../../input-flags.ts";
import { clusterByOption } from "../../options.ts";

export function registerRank(program: Command): void {
  const command = program
    .command("rank")
    .description("rank runs or models on the tasks that they share")
    .argument("<path...>", "the runs, or folders of runs")
    .option("--by <field>", "what a row is: run, model, any field of --where, or several as model+step", "run")
    .option("--pair-by <what>", "key, index, or a field of the task's data (default: key, else index and prompt)")
    .addOption(clusterByOption())
    .option("--json", "print one JSON object");
  addFilterFlags(addInputFlags(command))
    .addHelpText(
      "after",
      `
Examples:
  episodekit rank outputs
  episodekit rank outputs --by model
  episodekit rank outputs/my-training --kind eval --by step`,
    )
    .action(async (paths, flags) => (await import("./run.ts")).run(paths, flags));
}
