import { type Command, Option } from "commander";
import { addFilterFlags } from "../../filters.ts";
import { addInputFlags } from "../../input.ts";
import { collect, parsePositive } from "../../options.ts";

export function registerPush(program: Command): void {
  const command = program
    .command("push")
    .description("deliver a saved or growing run to sinks; the same command again resumes it")
    .argument("[path...]", "the runs, each pushed as its own; with none, deliver what the state folder still holds")
    .option("--sink <spec>", "where to deliver, as NAME[,key=value...]; repeat it for several", collect)
    .option("--spool <url>", "log to NATS JetStream, for relays to deliver: nats://HOST[/RUN]")
    .option("--name <name>", "the run's name")
    .option("--model <model>", "the run's model")
    .option("--env <id>", "the run's environment; repeat it for several", collect)
    .option("--state <dir>", "keep what has been sent here, not in the user's state folder")
    .addOption(new Option("--fresh", "forget what has been sent, and push as a new run").conflicts("retry"))
    .option("--retry", "send again what was set aside")
    .option("--keep-open", "do not finish the remote run")
    .option("--follow", "keep reading as the run grows, until Ctrl-C")
    .option("--deadline <seconds>", "give up on a sink after this long without progress", parsePositive, 300)
    .option("--max-spool <MiB>", "the most disk that one lagging sink may use (default: 2048)", parsePositive)
    .option("--no-metrics", "leave out a training run's metrics.jsonl")
    .option("--no-redact", "send secrets and home folder names as they are")
    .option("--json", "print one JSON object for each run");
  addFilterFlags(addInputFlags(command))
    .addHelpText(
      "after",
      `
A sink's NAME is console, file, platform, a package or a path. Every sink takes batch=N, the most episodes
in a request, and id=ID, under which its progress is kept.

Examples:
  episodekit push outputs/my-eval --sink platform
  episodekit push outputs/my-eval --sink console --sink file,dir=copy --sink ./my-sink.mjs,url=http://localhost:8080
  episodekit push outputs/my-training --sink platform --follow`,
    )
    .action(async (paths, flags) => (await import("./run.ts")).run(paths, flags));
}
