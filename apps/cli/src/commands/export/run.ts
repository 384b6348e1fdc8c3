import { counted } from "../../accounts.ts";
import { EXIT, StartError } from "../../exit.ts";
import { openInput } from "../../input.ts";
import { warn } from "../../output.ts";
import type { ExportFlags, FormatName } from "./command.ts";
import { FORMATS, type Project } from "./formats.ts";
import { describeNotes, type Note, type OnNote } from "./notes.ts";
import { splitFilters } from "./trace-filter.ts";

/** The flags that only some formats take. */
const FORMAT_FLAGS: readonly (readonly [keyof ExportFlags, string, readonly FormatName[]])[] = [
  ["upstream", "--upstream", ["samples", "training-parquet"]],
  ["runId", "--run-id", ["training-parquet"]],
  ["step", "--step", ["training-parquet"]],
  ["dialect", "--dialect", ["sft"]],
  ["allAgents", "--all-agents", ["sft"]],
];

const OPENAI_MIN_ROWS = 10;

export async function run(paths: readonly string[], flags: ExportFlags): Promise<void> {
  for (const [key, flag, formats] of FORMAT_FLAGS) {
    if (flags[key] !== undefined && !formats.includes(flags.format)) {
      throw new StartError(`${flag} is for --format ${formats.join(" or ")}, not ${flags.format}.`);
    }
  }
  const input = await openInput(paths, flags.format === "sft" ? splitFilters(flags).ofEpisodes : flags);
  if (flags.out !== "-") await input.refuseToOverwrite(flags.out, "--out");

  const total = { episodes: 0, rows: 0 };
  const notes = new Map<Note, number>();
  const note: OnNote = (what, count = 1) => void notes.set(what, (notes.get(what) ?? 0) + count);

  const project: Project = async function* (rowsOf) {
    const occurrences = new Map<string, number>();
    for (const run of input.runs) {
      for await (const item of input.read(run, occurrences)) {
        total.episodes++;
        let rows: ReturnType<typeof rowsOf> = [];
        try {
          rows = rowsOf(item, run);
        } catch (error) {
          warn(`${item.file}:${item.line}: cannot export episode ${item.episode.id}: ${(error as Error).message}`);
          note("failed");
          process.exitCode = EXIT.incomplete;
        }
        total.rows += rows.length;
        yield* rows;
      }
    }
  };
  await FORMATS[flags.format](project, flags, note);

  const destination = flags.out === "-" ? "" : ` to ${flags.out}`;
  warn(`Wrote ${counted(total.rows, "row")} from ${counted(total.episodes, "episode")}${destination}.`);
  note("unread", input.rejected);
  note("filtered", input.filtered);
  for (const sentence of describeNotes(notes)) warn(sentence);
  if (flags.format === "sft" && (flags.dialect ?? "openai") === "openai" && total.rows < OPENAI_MIN_ROWS) {
    warn(`OpenAI needs at least ${OPENAI_MIN_ROWS} rows to fine-tune.`);
  }
}
