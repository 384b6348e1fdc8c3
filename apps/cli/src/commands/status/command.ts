import type { Command } from "commander";

export function registerStatus(program: Command): void {
  program
    .command("status")
    .description("show what each sink has received of the runs pushed so far, and what is set aside")
    .option("--state <dir>", "the state folder of a push or a monitor, in place of the user's")
    .option("--json", "print one JSON object for each run")
    .addHelpText(
      "after",
      `
Examples:
  episodekit status
  episodekit status --state .episodekit --json | jq -r '.set_aside[].file'`,
    )
    .action(async (flags) => (await import("./run.ts")).run(flags));
}
