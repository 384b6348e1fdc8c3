import type { Command } from "commander";
import { collect, parsePositive } from "../../options.ts";
import { addDeliveryFlags } from "../push/flags.ts";
import { inheritedDescriptors } from "./descriptors.ts";

export function registerWatch(program: Command): void {
  // The command has opened nothing yet, not even its output streams.
  const descriptors = process.argv.includes("--") && process.argv.includes("watch") ? inheritedDescriptors() : [];
  const command = program
    .command("watch")
    .description("deliver the runs that a job writes, as they grow")
    .usage("<path> --sink <spec>... [options] [-- <command...>]")
    .argument("<path>", "where the job writes: a run's folder, or one above it. It need not exist yet")
    .argument("[command...]", "the job to run, after --");
  addDeliveryFlags(command, "how the runs ended, whatever the job's exit")
    .option("--alert <url>", "post each alert as JSON, which a Slack webhook takes; repeat it for several", collect)
    .option("--on-alert <command>", "run this shell command for each alert, with its JSON on stdin", collect)
    .option("--stall <minutes>", "alert when a run has had no new episode for this long", parsePositive, 30)
    .addHelpText(
      "after",
      `
A run ends as completed if the job exits with 0, as cancelled after Ctrl-C, and otherwise as failed. After SIGTERM
it stays open, and the same command again continues it. The exit status is the job's.

It runs the checks of diagnose as a run grows, and prints each incident once. An alert tells of an incident, a stall,
a sink that has stopped, or how the job ended.

With no command it follows the runs at the path, from any machine that sees it, and completes each when its files
show that its work is done. Use that where the launcher only submits a job, as rl does with [slurm].

Examples:
  episodekit watch outputs --sink platform -- uv run rl @ config.toml --no-monitors.prime
  episodekit watch outputs --sink file,dir=copy -- vf-eval my-taskset --no-push
  episodekit watch outputs/my-run --sink platform`,
    )
    .action(async (path, job, flags) => (await import("./run.ts")).run(path, job, flags, { command, descriptors }));
}
