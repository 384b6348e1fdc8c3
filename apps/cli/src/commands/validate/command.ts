import type { Command } from "commander";
import { addRejectsFlag } from "../../input-flags.ts";

export function registerValidate(program: Command): void {
  const command = program
    .command("validate")
    .description("report every line that cannot be read, and the generations and unknown fields of the rest")
    .argument("<path...>", "the files and runs to check")
    .option("--json", "print one JSON object, with the problems in it");
  addRejectsFlag(command)
    .addHelpText(
      "after",
      `
The exit status is 0 if there is no problem, and 1 if there is. An unknown field is no problem.

Examples:
  episodekit validate outputs
  episodekit validate results.jsonl --rejects bad-lines.jsonl
  episodekit validate outputs --json | jq .generations`,
    )
    .action(async (paths, flags) => (await import("./run.ts")).run(paths, flags));
}
