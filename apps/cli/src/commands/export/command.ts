import type { ExportFormat, ExportOptions, ExportTable } from "@episodekit/dataset";
import { type Command, InvalidArgumentError, Option } from "commander";
import { addFilterFlags } from "../../filters.ts";
import { addInputFlags, type InputFlags } from "../../input-flags.ts";
import { rulesOption } from "../../options.ts";
import { addRedactFlags, type RedactionFlags } from "../../redaction-flags.ts";

const FORMATS = [
  "samples",
  "training-parquet",
  "sft",
  "dpo",
  "episodes",
  "parquet",
  "csv",
  "atif",
] satisfies ExportFormat[];
const TABLES = ["traces", "calls", "tool-calls", "messages", "metrics"] satisfies ExportTable[];
const DIALECTS: Record<NonNullable<ExportOptions["dialect"]>, true> = { openai: true, trl: true, "prime-rl": true };

export interface ExportFlags extends InputFlags, RedactionFlags, Omit<ExportOptions, "redact"> {
  readonly out: string;
}

function wholeNumber(text: string): number {
  if (/^\d+$/.test(text) && Number.isSafeInteger(Number(text))) return Number(text);
  throw new InvalidArgumentError("Expected a whole number.");
}

const fieldNames = (text: string, earlier: string[] = []) => [
  ...earlier,
  ...text.split(",").map((name) => name.trim()),
];

function gap(text: string): number {
  if (text.trim() !== "" && Number(text) >= 0) return Number(text);
  throw new InvalidArgumentError("Expected a number, 0 or more.");
}

function fraction(text: string): number {
  if (Number(text) > 0 && Number(text) < 1) return Number(text);
  throw new InvalidArgumentError("Expected a number above 0 and below 1, such as 0.1.");
}

export function registerExport(program: Command): void {
  const command = program
    .command("export")
    .description("write episodes as Platform samples, training data, a table or trajectories")
    .argument("<path...>", "files, run folders, trees of runs, or -")
    .addOption(new Option("--format <format>", "what to write").choices(FORMATS).makeOptionMandatory())
    .requiredOption("--out <path>", "the file to write (atif: the folder), or - for standard output (not for Parquet)")
    .addOption(new Option("--table <name>", "parquet, csv: what a row is (default: traces)").choices(TABLES))
    .option(
      "--upstream",
      "samples, training-parquet: give exactly Python's rows: unredacted, and without some episodes",
    )
    .option("--fields <names>", "parquet, csv: more columns, such as turns,rewards.correct,info.source", fieldNames)
    .option("--run-id <id>", "training-parquet: the run_id column (default: the episode's run)")
    .option("--step <n>", "training-parquet: the step column (default: the episode's step, or 0)", wholeNumber)
    .addOption(new Option("--dialect <name>", "sft: whose format (default: openai)").choices(Object.keys(DIALECTS)))
    .option("--all-agents", "sft, dpo: also take the traces of fixed agents, such as judges")
    .option("--include-failed", "sft, dpo: also take the traces that failed")
    .option("--include-dropped", "sft, dpo, training-parquet: also take the traces that a judge dropped")
    .option(
      "--best-per-task <n>",
      "sft: take only the n traces of each task with the highest rewards above 0",
      wholeNumber,
    )
    .option("--min-gap <reward>", "dpo: the least gap between the two rewards (default: any above 0)", gap)
    .option("--with-ids", "sft, dpo: add each row's episode, trace, task and reward")
    .option(
      "--holdout <fraction>",
      "sft, dpo: write this fraction of the tasks to NAME.holdout.jsonl, beside --out",
      fraction,
    )
    .option("--token-ids", "atif: add each call's token ids and logprobs")
    .addOption(rulesOption());
  addFilterFlags(addInputFlags(addRedactFlags(command)))
    .addHelpText(
      "after",
      `
Formats:
  samples           the Platform's evaluation samples, an episode a line
  training-parquet  the Platform's training table, an episode a row
  sft               conversations for fine-tuning, a branch a line
  dpo               the best and the worst attempt of each group, a pair a line
  episodes          the episodes that the filters keep, as they were read
  parquet, csv      a table for DuckDB, pandas or a spreadsheet
  atif              Harbor's trajectory format, a branch a file

For sft and dpo, --min-reward, --max-reward, --truncated, --dropped and --agents judge each trace.
Both leave out repeated rows, and the evaluations of a training run.

Examples:
  episodekit export outputs/my-run --format parquet --out traces.parquet
  episodekit export outputs/my-run --format sft --min-reward 1 --out train.jsonl
  episodekit export outputs/my-run --format dpo --min-gap 0.5 --out pairs.jsonl`,
    )
    .action(async (paths: string[], flags: ExportFlags) => (await import("./run.ts")).run(paths, flags));
}
