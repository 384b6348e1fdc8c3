import type { Command } from "commander";
import { addInputFlags, type InputFlags } from "../../input.ts";

export interface MigrateFlags extends InputFlags {
  readonly out: string;
}

export function registerMigrate(program: Command): void {
  const command = program
    .command("migrate")
    .description("rewrite records of any generation as episodes that the newest verifiers reads")
    .argument("<path...>", "files, run folders, trees of runs, or -")
    .requiredOption("--out <file>", "where to write them, or - for standard output");
  addInputFlags(command)
    .addHelpText(
      "after",
      `
Whatever verifiers 0.4.0 would refuse moves to the trace's info.legacy.refused, and is reported.
verifiers reads a folder's traces.jsonl, so give --out that name.

Example:
  mkdir migrated && episodekit migrate outputs/old-run --out migrated/traces.jsonl`,
    )
    .action(async (paths: string[], flags: MigrateFlags) => (await import("./run.ts")).run(paths, flags));
}
