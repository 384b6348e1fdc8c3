import type { Command } from "commander";
import { addFilterFlags } from "../../filters.ts";
import { addInputFlags } from "../../input-flags.ts";
import { parsePositive, rulesOption } from "../../options.ts";

export function registerList(program: Command): void {
  const command = program
    .command("list")
    .description("print one line for each episode, with its reward and why it failed")
    .argument("<path...>", "the runs")
    .option("--sort <field>", "lowest first, or with -FIELD highest first, by any field of --where")
    .option("--limit <n>", "print at most this many", parsePositive)
    .option("--json", "print one JSON object a line")
    .addOption(rulesOption());
  addFilterFlags(addInputFlags(command))
    .addHelpText(
      "after",
      `
Examples:
  episodekit list outputs/my-eval --failed
  episodekit list outputs/my-eval --where rewards.correct=0 --sort -rewards.judge --limit 10
  episodekit list outputs/my-training --steps 100.. --max-reward 0 --text "I cannot"`,
    )
    .action(async (paths, flags) => (await import("./run.ts")).run(paths, flags));
}
