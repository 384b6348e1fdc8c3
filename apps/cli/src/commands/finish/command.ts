import type { End } from "@episodekit/sink";
import { type Command, Option } from "commander";
import { parsePositive } from "../../options.ts";

export interface FinishFlags {
  readonly spool: string;
  readonly status?: End["status"];
  readonly error?: string;
  readonly deadline: number;
  readonly json?: boolean;
}

export function registerFinish(program: Command): void {
  program
    .command("finish")
    .description("end a run on NATS JetStream once its producers are done, and wait for the relays")
    .requiredOption("--spool <url>", "the run: nats://HOST/RUN")
    .addOption(
      new Option("--status <status>", "how it ended (default: completed, or failed with --error)").choices([
        "completed",
        "failed",
        "cancelled",
      ]),
    )
    .option("--error <text>", "why it failed")
    .option("--deadline <seconds>", "stop waiting after this long without progress", parsePositive, 300)
    .option("--json", "print the result as one JSON object")
    .addHelpText(
      "after",
      `
Example:
  episodekit finish --spool nats://n1,n2,n3/my-run`,
    )
    .action(async (flags: FinishFlags) => (await import("./run.ts")).run(flags));
}
