import type { Command } from "commander";
import { parsePositive } from "../../options.ts";

export interface PullFlags {
  readonly out?: string;
  readonly list?: boolean;
  readonly limit?: number;
  readonly team?: string;
  readonly context?: string;
  readonly json?: boolean;
}

export function registerPull(program: Command): void {
  program
    .command("pull")
    .description("download an evaluation or a training run from the Prime Platform")
    .argument("[id]", "the run's id, or the address of its page")
    .option("--out <dir>", "the run folder to write; the same command again resumes")
    .option("--list", "show the account's runs instead")
    .option("--limit <n>", "with --list, the most runs of each kind (default: 20)", parsePositive)
    .option("--team <id>", "the team that owns the run; empty for the personal account")
    .option("--context <name>", "a context of the prime command")
    .option("--json", "print JSON")
    .addHelpText(
      "after",
      `
The key and addresses are those of the platform sink: PRIME_API_KEY, or prime login.

Examples:
  episodekit pull --list
  episodekit pull RUN_ID --out runs/hosted`,
    )
    .action(async (id: string | undefined, flags: PullFlags) => (await import("./run.ts")).run(id, flags));
}
