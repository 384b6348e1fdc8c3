import type { Command } from "commander";

export function registerRemove(program: Command): void {
  program
    .command("remove")
    .description("free what NATS JetStream holds of a finished run; its sinks keep what they have")
    .requiredOption("--spool <url>", "the run: nats://HOST/RUN")
    .option("--force", "even if episodes are undelivered or set aside")
    .addHelpText(
      "after",
      `
Example:
  episodekit remove --spool nats://n1,n2,n3/my-run`,
    )
    .action(async (flags) => (await import("./run.ts")).run(flags));
}
