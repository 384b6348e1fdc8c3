import { join } from "node:path";
import {
  describeThinning,
  type MetricsBatch,
  type OpenContext,
  type SeriesOptions,
  type SeriesState,
  type Sink,
  SinkError,
  toSeries,
  type Writer,
} from "@episodekit/sink";
import type { ProcessSink } from "@episodekit/sink-process";
import { pythonFolder, pythonSink } from "./index.ts";
import { asTable } from "./wandb-table.ts";

type Options = Readonly<Record<string, unknown>> & SeriesOptions;

/** `program` is the Python sink's own state. */
type State = { readonly version: 1; readonly program?: string; readonly series?: SeriesState };

/** The names under which W&B, or the sink itself, keeps something else. */
const RESERVED_NAME = /^(step$|_|episodes(_\d+)?$|summary\/|metric\/)/;

/** The Python sink that drives W&B's SDK. It is given finished rows of the table and of metrics, and computes nothing. */
export async function wandbSink(): Promise<Sink<Options, State>> {
  const sink = await pythonSink(join(pythonFolder, "sinks/wandb_sink.py"));
  const { apiVersion, name, options, batching, secrets, destination } = sink;
  return { apiVersion, name, options, batching, secrets, destination, open: (context) => openWriter(sink, context) };
}

async function openWriter(
  sink: Pick<ProcessSink, "open">,
  context: OpenContext<Options, State>,
): Promise<Writer<State>> {
  let state = context.state ?? { version: 1 };
  if (state.version !== 1) throw new SinkError("fatal", "a later release of episodekit began this run. Upgrade it");
  const update = (changes: Partial<State>) => (state = { ...state, ...changes });
  const save = (program: string) => context.save(update({ program }));
  const writer = await sink.open({ ...context, state: state.program, save });

  async function writeMetrics(rows: readonly MetricsBatch[], signal: AbortSignal) {
    const next = toSeries(rows, state.series, context.options);
    const receipt = await writer.writeMetrics?.(next.rows.map(renamed), signal);
    return { state: update({ program: receipt?.state ?? state.program, series: next.state }) };
  }

  return {
    async write(batch, signal) {
      if (batch.type === "metrics") return writeMetrics([batch], signal);
      const receipt = await writer.write(asTable(batch), signal);
      return { state: update({ program: receipt?.state ?? state.program }) };
    },
    writeMetrics,
    async finish(end, signal) {
      const thinning = describeThinning(state.series, context.options);
      if (thinning) context.warn?.(thinning);
      return writer.finish?.(end, signal);
    },
    close: async () => writer.close?.(),
  };
}

function renamed(row: MetricsBatch): MetricsBatch {
  const values = Object.entries(row.values).map(([name, value]) => [
    RESERVED_NAME.test(name) ? `metric/${name}` : name,
    value,
  ]);
  return { ...row, values: Object.fromEntries(values) };
}
