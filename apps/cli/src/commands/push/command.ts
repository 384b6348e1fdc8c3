import type { Command } from "commander";
import { addDeliveryFlags } from "./flags.ts";

export function registerPush(program: Command): void {
  const command = program
    .command("push")
    .description("deliver a saved or growing run to sinks; the same command again resumes it")
    .argument("[path...]", "the runs, each pushed as its own; with none, deliver what the state folder still holds");
  addDeliveryFlags(command, "how the run ended (default: completed)")
    .option("--follow", "wait for the run, and keep reading as it grows, until Ctrl-C")
    .addHelpText(
      "after",
      `
A sink's NAME is console, file, mlflow, otlp, platform, s3, wandb, a package, or a path such as ./mine.py. Each takes
batch=N, the most episodes in a request, and id=ID, under which its progress is kept.

Examples:
  episodekit push outputs/my-eval --sink platform
  episodekit push outputs/my-eval --sink console --sink file,dir=copy --sink ./my-sink.mjs,url=http://localhost:8080
  episodekit push outputs/my-training --sink platform --status failed`,
    )
    .action(async (paths, flags) => (await import("./run.ts")).run(paths, flags));
}
