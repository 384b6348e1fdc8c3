import { EXIT, StartError } from "../../exit.ts";
import { openInput } from "../../input.ts";
import { writeFile, writeText } from "../../out-file.ts";
import { counted, warn } from "../../output.ts";
import { describeRedaction, secretsOf } from "../../redaction.ts";
import { refuseToOverwrite } from "../../rejects.ts";
import type { ExportFlags } from "./command.ts";
import { describeNotes } from "./notes.ts";
import { writeFolder } from "./out-folder.ts";

/** The flags that only some formats take. */
const FORMAT_FLAGS: readonly (readonly [keyof ExportFlags, string, readonly ExportFlags["format"][]])[] = [
  ["upstream", "--upstream", ["samples", "training-parquet"]],
  ["runId", "--run-id", ["training-parquet"]],
  ["step", "--step", ["training-parquet"]],
  ["dialect", "--dialect", ["sft"]],
  ["allAgents", "--all-agents", ["sft", "dpo"]],
  ["includeFailed", "--include-failed", ["sft", "dpo"]],
  ["includeDropped", "--include-dropped", ["sft", "dpo", "training-parquet"]],
  ["bestPerTask", "--best-per-task", ["sft"]],
  ["minGap", "--min-gap", ["dpo"]],
  ["withIds", "--with-ids", ["sft", "dpo"]],
  ["holdout", "--holdout", ["sft", "dpo"]],
  ["fields", "--fields", ["parquet", "csv"]],
  ["tokenIds", "--token-ids", ["atif"]],
  ["table", "--table", ["parquet", "csv"]],
];

const OPENAI_MIN_ROWS = 10;

export async function run(paths: readonly string[], flags: ExportFlags): Promise<void> {
  for (const [key, flag, formats] of FORMAT_FLAGS) {
    if (flags[key] !== undefined && !formats.includes(flags.format)) {
      throw new StartError(`${flag} is for --format ${formats.join(" or ")}, not ${flags.format}.`);
    }
  }
  const binary = flags.format.endsWith("parquet");
  if (binary && flags.out === "-")
    throw new StartError("Parquet is not text, so it cannot go to --out -. Name a file.");
  if (flags.holdout !== undefined && flags.out === "-") {
    throw new StartError("--holdout writes a second file beside --out, so that must name a file.");
  }
  const holdoutFile = flags.out.replace(/(\.jsonl?)?$/, ".holdout$1");
  const secrets = await secretsOf(flags);
  const input = await openInput(paths, flags, { out: flags.out });
  if (flags.holdout !== undefined) await refuseToOverwrite(holdoutFile, "The file of --holdout,", input.runs);
  const write = (toFolder?: ExportFlags["writeFile"]) =>
    input.ask(async (dataset) => {
      const exported = dataset.export({
        ...flags,
        writeFile: toFolder,
        redact: (flags.redact ?? !flags.upstream) && { secrets },
        writeHoldout: (bytes) => writeFile(holdoutFile, bytes),
        onFailure({ file, line, id, message }) {
          warn(`${file}:${line}: cannot export episode ${id}: ${message}`);
          process.exitCode = EXIT.incomplete;
        },
      });
      if (toFolder) for await (const _ of exported);
      else await (binary ? writeFile : writeText)(flags.out, exported);
      return exported.summary;
    });
  const total = await (flags.format === "atif" && flags.out !== "-"
    ? writeFolder(flags.out, input.runs, write)
    : write());

  const destination = flags.out === "-" ? "" : ` to ${flags.out}`;
  const source =
    flags.table === "metrics"
      ? `the metrics.jsonl of ${counted(input.runs.length, "run")}`
      : counted(total.episodes, "episode");
  warn(`Wrote ${counted(total.rows, flags.format === "atif" ? "ATIF document" : "row")} from ${source}${destination}.`);
  if (flags.holdout !== undefined) {
    warn(`Wrote ${counted(total.notes["held-out"] ?? 0, "row")} of other tasks to ${holdoutFile}.`);
  }
  input.noteNonFinite();
  for (const sentence of describeNotes(total.notes)) warn(sentence);
  const note = describeRedaction(total.redaction);
  if (note) warn(note);
  if (flags.format === "sft" && (flags.dialect ?? "openai") === "openai" && total.rows < OPENAI_MIN_ROWS) {
    warn(`OpenAI needs at least ${OPENAI_MIN_ROWS} rows to fine-tune.`);
  }
}
