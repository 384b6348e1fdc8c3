import { type Command, Option } from "commander";

export function registerTestSink(program: Command): void {
  program
    .command("test-sink")
    .description("run the contract tests on a sink that is a Python file or another program")
    .argument("<spec>", "the sink, as PATH[,key=value...]")
    .addOption(new Option("--kind <kind>", "the kind of run to play").choices(["eval", "train"]).default("eval"))
    .option("--at-least-once", "allow repeats after a resend, for a destination that cannot tell")
    .addHelpText(
      "after",
      `
Each test runs the sink in a new, empty folder, so a relative path among its options is safe. Point any other address
at a destination that you can throw away.

Example:
  episodekit test-sink ./sqlite_sink.py,path=episodes.db`,
    )
    .action(async (spec, flags) => (await import("./run.ts")).run(spec, flags));
}
