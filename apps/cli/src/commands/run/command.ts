import type { Command } from "commander";

export interface RunFlags {
  readonly resume?: boolean;
  readonly dir?: string;
  readonly spool?: string;
  readonly json?: boolean;
}

export function registerRun(program: Command): void {
  program
    .command("run")
    .description("run an evaluation or a training loop, and deliver its episodes to sinks")
    .argument("<config>", "a TOML or JSON file")
    .option("--resume", "go on with the run that the folder holds, and run only what is owed")
    .option("--dir <dir>", "the run's folder (default: the config's dir, or episodekit-out/NAME)")
    .option("--spool <url>", "also log to NATS JetStream, for relays to deliver: nats://HOST[/RUN]")
    .option("--json", "print the result as one JSON object")
    .addHelpText(
      "after",
      `
The smallest config:
  [model]
  name = "my-model"
  base_url = "http://127.0.0.1:8000/v1"

  [[eval.env]]
  name = "sums"
  module = "./sums.ts"

Examples:
  episodekit run eval.toml
  episodekit run eval.toml --resume`,
    )
    .action(async (config: string, flags: RunFlags) => (await import("./run.ts")).run(config, flags));
}
