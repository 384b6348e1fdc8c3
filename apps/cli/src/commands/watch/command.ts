import type { Command } from "commander";
import { addDeliveryFlags } from "../push/flags.ts";

export function registerWatch(program: Command): void {
  const command = program
    .command("watch")
    .description("run a job, and deliver the runs that it writes as they grow")
    .usage("<path> --sink <spec>... [options] -- <command...>")
    .argument("<path>", "where the job writes: a run's folder, or one above it. It need not exist yet")
    .argument("[command...]", "the job, after --");
  addDeliveryFlags(command, "how the runs ended, whatever the job's exit")
    .addHelpText(
      "after",
      `
A run ends as completed if the job exits with 0, as cancelled after Ctrl-C, and otherwise as failed. After SIGTERM
it stays open, and the same command again continues it. The exit status is the job's.

Examples:
  episodekit watch outputs/run --sink platform -- uv run rl @ config.toml
  episodekit watch outputs --sink file,dir=copy -- vf-eval my-taskset`,
    )
    .action(async (path, job, flags) => (await import("./run.ts")).run(path, job, flags, command));
}
