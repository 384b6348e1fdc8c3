import type { Command } from "commander";
import { addFilterFlags } from "../../filters.ts";
import { addInputFlags } from "../../input-flags.ts";
import { rulesOption } from "../../options.ts";

export function registerDiagnose(program: Command): void {
  const command = program
    .command("diagnose")
    .description("say what went wrong in a run, when it began, and which episodes show it")
    .argument("<path...>", "the runs, which are examined apart")
    .option("--json", "print one JSON object")
    .option("--details", "print every finding in full, and what each check looked at")
    .option("--all-episodes", "name every episode that shows a finding, not only five")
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
