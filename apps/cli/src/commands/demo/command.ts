import type { Command } from "commander";

export function registerDemo(program: Command): void {
  program
    .command("demo")
    .description("make a few toy runs to try the commands on, with no key and no network")
    .addHelpText(
      "after",
      `
It writes two training runs and three evaluations, in new folders under episodekit-out.

Example:
  episodekit demo`,
    )
    .action(async () => (await import("./run.ts")).run());
}
