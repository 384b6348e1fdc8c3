import type { Command } from "commander";
import { addFilterFlags, parseNumber } from "../../filters.ts";
import { addInputFlags } from "../../input-flags.ts";
import { rulesOption } from "../../options.ts";

export function registerShow(program: Command): void {
  const command = program
    .command("show")
    .description("print one episode as a transcript")
    .argument("<path>", "the run")
    .argument("[id]", "the id of the episode or of one of its traces, or its start (default: the first that matches)")
    .option("--line <number>", "the episode that starts on this line of its file", parseNumber)
    .option("--json", "print the whole record, in the current shape")
    .addOption(rulesOption());
  addFilterFlags(addInputFlags(command))
    .addHelpText(
      "after",
      `
Examples:
  episodekit show outputs/my-eval 9146fc0212db
  episodekit show outputs/my-eval --failed | less`,
    )
    .action(async (path, id, flags) => (await import("./run.ts")).run(path, id, flags));
}
