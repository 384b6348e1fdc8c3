import type { Command } from "commander";
import { addFilterFlags } from "../../filters.ts";
import { addInputFlags } from "../../input.ts";
import { rulesOption } from "../../options.ts";

export function registerDiagnose(program: Command): void {
  const command = program
    .command("diagnose")
    .description("look for signs that a run is going wrong, and name the episodes that show them")
    .argument("<path...>", "the runs, which are examined apart")
    .option("--json", "print one JSON object")
    .option("--fail-on-findings", "exit with status 1 if anything is found")
    .addOption(rulesOption());
  addFilterFlags(addInputFlags(command))
    .addHelpText(
      "after",
      `
Examples:
  episodekit diagnose outputs/my-training
  episodekit diagnose outputs/my-training --steps 200.. --fail-on-findings
  episodekit diagnose outputs/my-eval --json | jq -r '.findings[].message'`,
    )
    .action(async (paths, flags) => (await import("./run.ts")).run(paths, flags));
}
