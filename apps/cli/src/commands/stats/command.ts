import type { Command } from "commander";
import { addFilterFlags } from "../../filters.ts";
import { addInputFlags } from "../../input-flags.ts";
import { clusterByOption, passOnOption, passThresholdOption, rulesOption } from "../../options.ts";

const parseFields = (text: string, earlier: readonly string[] = []) => [...earlier, ...text.split(",")];

export function registerStats(program: Command): void {
  const command = program
    .command("stats")
    .description("sum up a run: reward, pass@k, errors, tokens, cost and time")
    .argument("<path...>", "the runs, which are summed up together")
    .option(
      "--by <fields>",
      "break the figures down by run, model, env, agent, step, task, any field of --where, or several as model+env",
      parseFields,
    )
    .addOption(passThresholdOption())
    .addOption(passOnOption())
    .addOption(clusterByOption())
    .option("--json", "print one JSON object")
    .addOption(rulesOption());
  addFilterFlags(addInputFlags(command))
    .addHelpText(
      "after",
      `
Examples:
  episodekit stats outputs/my-eval
  episodekit stats outputs/my-training --kind train --by step
  episodekit stats outputs/my-eval --by task.difficulty --where 'turns>1'
  episodekit stats outputs/my-eval --json | jq .pass_at_k`,
    )
    .action(async (paths, flags) => (await import("./run.ts")).run(paths, flags));
}
