import type { RulesOptions } from "@episodekit/aggregates";
import { parquetRows as parquet } from "@episodekit/dataset";
import { findRuns } from "@episodekit/reader";
import { printable } from "@episodekit/sink";
import { loadSources } from "@episodekit/sources";
import { format } from "@episodekit/utils";
import { createReport, type HtmlReport } from "@episodekit/viewer";
import { EXIT, starting } from "../../exit.ts";
import { keepHeapSmall } from "../../heap.ts";
import { writeFile, writeLines } from "../../out-file.ts";
import { warn } from "../../output.ts";
import { showProgress } from "../../progress.ts";
import { describeRedaction, secretsOf } from "../../redaction.ts";
import type { RedactionFlags } from "../../redaction-flags.ts";
import { refuseToOverwrite } from "../../rejects.ts";

const { count, plural } = format;

interface Flags extends RulesOptions, RedactionFlags {
  readonly out: string;
  readonly source?: readonly string[];
  readonly maxMb?: number;
}

export async function run(paths: readonly string[], flags: Flags): Promise<void> {
  const { out, rules, maxMb } = flags;
  // Every episode is decoded and redacted, and little of that stays alive.
  keepHeapSmall();
  const secrets = await secretsOf(flags);
  const runs = await starting(async () => findRuns(paths, { parquet, sources: await loadSources(flags.source) }));
  if (out !== "-") await refuseToOverwrite(out, "--out", runs);

  let report: HtmlReport | undefined;
  // The file is opened first, so that a bad name is refused before a long reading.
  async function* html() {
    const hideBar = showProgress(() => ({ fraction: undefined, text: "Reading and redacting" }));
    report = await createReport(runs, { rules, secrets, maxBytes: maxMb && maxMb * 1e6 }).finally(hideBar);
    yield report.html;
  }
  await (out === "-" ? writeLines : writeFile)(out, html());
  if (report) for (const line of describe(report, out)) warn(line);
  if (report?.runs.some(({ rejected }) => rejected > 0)) process.exitCode ||= EXIT.incomplete;
}

function describe({ html, runs, redaction }: HtmlReport, out: string): string[] {
  const notes = runs.flatMap(({ id, episodes, kept, rejected }) => [
    kept < episodes &&
      `${printable(id)}: kept ${count(kept)} of ${plural(episodes, "transcript")}, those that findings name and a seeded sample. The figures cover them all. --max-mb keeps more.`,
    rejected > 0 &&
      `${printable(id)}: ${plural(rejected, "line")} could not be read. "episodekit validate" lists them.`,
  ]);
  const episodes = runs.reduce((sum, run) => sum + run.episodes, 0);
  const size = `${format.short(Buffer.byteLength(html) / 1e6)} MB`;
  return [
    `Wrote a report of ${plural(episodes, "episode")} to ${out === "-" ? "stdout" : out} (${size}).`,
    ...notes.filter((note) => note !== false),
    describeRedaction(redaction) ?? "Redaction found nothing to take out.",
  ];
}
