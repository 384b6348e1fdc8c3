import type { MigrationTarget } from "@episodekit/schema";
import { type Command, Option } from "commander";
import { addRejectsFlag, type InputFlags } from "../../input-flags.ts";
import { addRedactFlags, type RedactionFlags } from "../../redaction-flags.ts";

const TARGETS = ["0.4.0", "0.4.1.dev86"] satisfies MigrationTarget[];

export interface MigrateFlags extends InputFlags, RedactionFlags {
  readonly out: string;
  readonly target: MigrationTarget;
}

export function registerMigrate(program: Command): void {
  const command = program
    .command("migrate")
    .description("rewrite records of any generation as episodes that a current verifiers reads")
    .argument("<path...>", "files, run folders, trees of runs, or -")
    .requiredOption("--out <file>", "where to write them, or - for standard output")
    .addOption(
      new Option("--target <release>", "the release of verifiers to write for").choices(TARGETS).default("0.4.0"),
    );
  addRejectsFlag(addRedactFlags(command))
    .addHelpText(
      "after",
      `
Whatever that release would refuse moves to the trace's info.legacy.refused, and is reported.
verifiers reads a folder's traces.jsonl, so give --out that name.

Example:
  mkdir migrated && episodekit migrate outputs/old-run --out migrated/traces.jsonl`,
    )
    .action(async (paths: string[], flags: MigrateFlags) => (await import("./run.ts")).run(paths, flags));
}
