import type { Command } from "commander";

export function registerDemo(program: Command): void {
  program
    .command("demo")
    .description("train a toy policy for a few seconds, with no key and no network")
    .addHelpText(
      "after",
      `
Each run writes a new folder under episodekit-out.

Example:
  episodekit demo`,
    )
    .action(async () => (await import("./run.ts")).run());
}
