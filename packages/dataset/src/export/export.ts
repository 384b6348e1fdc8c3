import type { ProblemItem } from "@episodekit/reader";
import type { RedactionReport } from "@episodekit/redact";
import { fieldsOf, filterOf } from "../filter.ts";
import type { Source } from "../source.ts";
import { UsageError } from "../usage-error.ts";
import { prepareReading } from "../whole-episodes.ts";
import type { ExportNote, ExportOptions, Settings } from "./format.ts";

export interface ExportSummary {
  /** How many episodes the filters kept. */
  readonly episodes: number;
  readonly rows: number;
  /** How often each thing was left out or changed. */
  readonly notes: { readonly [Note in ExportNote]?: number };
  /** What redaction replaced, or null if it is off. */
  readonly redaction: RedactionReport | null;
}

/** The bytes of an exported file, made as they are asked for. `writeFile` of `node:fs/promises` takes it. */
export interface Export extends AsyncIterable<Uint8Array> {
  /** Complete once the last bytes have been taken. */
  readonly summary: ExportSummary;
}

export function startExport(source: Source, options: ExportOptions): Export {
  // Checked now, so that a bad filter is refused before the caller opens its file.
  filterOf(options);
  fieldsOf(options);
  const notes: { [Note in ExportNote]?: number } = {};
  const summary = { episodes: 0, rows: 0, notes, redaction: null as RedactionReport | null };
  const note = (what: ExportNote, count = 1) => {
    if (count > 0) summary.notes[what] = (summary.notes[what] ?? 0) + count;
  };

  async function* bytesOf(prepared: Awaited<ReturnType<typeof prepareReading>>): AsyncGenerator<Uint8Array> {
    const [{ formatOf }, { addReports, createRedactor }] = await Promise.all([
      import("./formats.ts"),
      import("@episodekit/redact"),
    ]);
    const { runs: read, contexts } = prepared;
    const { onFailure, writeHoldout, writeFile, ...plain } = options;
    // Without a config, only its first records say that a run is an evaluation.
    const runs = new Map(
      read.map(({ path, label, kind, config }) => [
        path,
        { label, kind: config === undefined && kind === "eval" ? undefined : kind },
      ]),
    );
    const settings = {
      ...plain,
      runs,
      contexts,
      writesFiles: writeFile !== undefined,
      rules: source.options.rules,
      redact: redactOptions(source, options),
    };
    const format = formatOf(settings);
    let redacted = addReports();
    if (format.runRows && (filterOf(options) || options.fields)) {
      throw new UsageError("The filters choose episodes, and fields are theirs, but this table has none.");
    }
    const skipped = { rejected: 0, filtered: 0 };

    async function* rows(): AsyncGenerator<unknown> {
      for await (const { result, linesBefore } of source.scan({ name: "export", settings }, read, skipped)) {
        summary.episodes += result.episodes;
        skipped.filtered += result.filtered;
        source.progress.filtered += result.filtered;
        for (const id of result.labelled) source.labelled.add(id);
        redacted = addReports(redacted, result.redaction);
        for (const [what, count] of result.notes) note(what, count);
        for (const failure of result.failures) onFailure?.({ ...failure, line: failure.line + linesBefore });
        note("failed", result.failures.length);
        yield* result.rows;
      }
      note("unmatched-label", await source.countUnmatchedLabels());
    }
    async function* runRows(): AsyncGenerator<unknown> {
      const onProblem = (problem: ProblemItem) => {
        skipped.rejected++;
        return source.options.onProblem?.(problem);
      };
      const redactor = settings.redact && createRedactor(settings.redact);
      for (const run of source.runs) yield* format.runRows?.(run, redactor, onProblem) ?? [];
      if (redactor) redacted = redactor.report();
    }
    async function* counted(): AsyncGenerator<unknown> {
      const all = format.runRows ? runRows() : rows();
      for await (const row of format.choose?.(all, settings, note) ?? all) {
        summary.rows += format.count?.(row) ?? 1;
        yield row;
      }
    }
    yield* format.encode(counted(), settings, {
      onNote: note,
      writeHoldout,
      writeFile,
      checkFields: (fields) => source.checkFields(fields),
    });
    summary.rows -= notes["held-out"] ?? 0;
    if (summary.rows === 0) await source.checkFields(fieldsOf(options));
    if (settings.redact) summary.redaction = { ...redacted, checked: summary.episodes };
    note("unread", skipped.rejected);
    note("filtered", skipped.filtered);
  }
  async function* bytes(): AsyncGenerator<Uint8Array> {
    const prepared = await prepareReading(source, options.table === "metrics" ? { runs: [] } : options);
    try {
      yield* bytesOf(prepared);
    } finally {
      await prepared.close();
    }
  }
  const chunks = bytes();
  return { summary, [Symbol.asyncIterator]: () => chunks };
}

/** The credentials in the runs' own configs are secrets in every episode. */
function redactOptions({ runs }: Source, { upstream, redact = !upstream }: ExportOptions): Settings["redact"] {
  if (redact === false) return undefined;
  const given = redact === true ? {} : redact;
  return { ...given, configs: [...(given.configs ?? []), ...runs.map((run) => run.config)] };
}
