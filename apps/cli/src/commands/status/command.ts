import { type Command, Option } from "commander";

export function registerStatus(program: Command): void {
  program
    .command("status")
    .description("show what each sink has received of the runs pushed so far, and what is set aside")
    .option("--state <dir>", "the state folder of a push or a monitor, in place of the user's")
    .addOption(new Option("--spool <url>", "the runs on NATS JetStream: nats://HOST[/RUN]").conflicts("state"))
    .option("--json", "print one JSON object for each run")
    .addHelpText(
      "after",
      `
Examples:
  episodekit status
  episodekit status --state .episodekit --json | jq -r '.set_aside[].file'`,
    )
    .action(async (flags) =>
      (await (flags.spool === undefined ? import("./run.ts") : import("./spool.ts"))).run(flags),
    );
}
