import type { ExportFormat, ExportOptions } from "@episodekit/dataset";
import { type Command, InvalidArgumentError, Option } from "commander";
import { addFilterFlags } from "../../filters.ts";
import { addInputFlags, type InputFlags } from "../../input.ts";
import { rulesOption } from "../../options.ts";

const FORMATS = ["samples", "training-parquet", "sft", "parquet", "csv"] satisfies ExportFormat[];
const DIALECTS: Record<NonNullable<ExportOptions["dialect"]>, true> = { openai: true, trl: true, "prime-rl": true };

export interface ExportFlags extends InputFlags, ExportOptions {
  readonly out: string;
}

function wholeNumber(text: string): number {
  if (/^\d+$/.test(text) && Number.isSafeInteger(Number(text))) return Number(text);
  throw new InvalidArgumentError("Expected a whole number.");
}

export function registerExport(program: Command): void {
  const command = program
    .command("export")
    .description("write episodes as Platform samples, training data or a table")
    .argument("<path...>", "files, run folders, trees of runs, or -")
    .addOption(new Option("--format <format>", "what to write").choices(FORMATS).makeOptionMandatory())
    .requiredOption("--out <file>", "where to write it, or - for standard output (not for Parquet)")
    .option("--upstream", "samples, training-parquet: give exactly Python's rows, which leave some episodes out")
    .option("--run-id <id>", "training-parquet: the run_id column (default: the episode's run)")
    .option("--step <n>", "training-parquet: the step column (default: the episode's step, or 0)", wholeNumber)
    .addOption(new Option("--dialect <name>", "sft: whose format (default: openai)").choices(Object.keys(DIALECTS)))
    .option("--all-agents", "sft: also take the traces of fixed agents, such as judges")
    .addOption(rulesOption());
  addFilterFlags(addInputFlags(command))
    .addHelpText(
      "after",
      `
Formats:
  samples           the Platform's evaluation samples, an episode a line
  training-parquet  the Platform's training table, an episode a row
  sft               conversations for fine-tuning, a branch a line
  parquet, csv      a table for DuckDB, pandas or a spreadsheet, a trace a row

For sft, the filters on reward, truncation and agents judge each trace.

Examples:
  episodekit export outputs/my-run --format parquet --out traces.parquet
  episodekit export outputs/my-run --format sft --min-reward 1 --out train.jsonl`,
    )
    .action(async (paths: string[], flags: ExportFlags) => (await import("./run.ts")).run(paths, flags));
}
