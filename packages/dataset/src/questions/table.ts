// The tables as users get them: with ids in place of row numbers, and under the names of the fields.
import type { EpisodeDigest, ErrorDigest, TraceDigest } from "@episodekit/aggregates";
import { FIELDS, sortValue } from "@episodekit/aggregates/tables";
import { bool, type DataType, float64, int64, tableFromArrays, tableToIPC, utf8 } from "@uwdata/flechette";
import type { Filter } from "../filter.ts";
import type { Rows, Source } from "../source.ts";
import { UsageError } from "../usage-error.ts";

export type TableName = "episodes" | "traces" | "values" | "errors";

/** An episode that the filters keep. */
interface Episode extends Rows {
  readonly row: number;
  readonly digest: EpisodeDigest;
}

interface Trace {
  readonly episode: Episode;
  readonly id: string;
  readonly trace: TraceDigest;
}

/** A row that belongs to an episode, and perhaps to one of its traces. */
interface Owned {
  readonly episode: Episode;
  readonly id: string | null;
}

type Column<Row> = readonly [type: DataType, value: (row: Row) => unknown];

interface Table<Row> {
  rowsOf(episode: Episode): readonly Row[];
  readonly columns: Readonly<Record<string, Column<Row>>>;
}

const [TEXT, NUMBER, COUNT, FLAG] = [utf8(), float64(), int64(), bool()];

const fieldColumns = Object.entries(FIELDS)
  .filter(([, field]) => !field.ofTraces)
  .map(([name, field]): [string, Column<Episode>] => {
    const type = field.type === "number" ? (field.whole ? COUNT : NUMBER) : field.type === "boolean" ? FLAG : TEXT;
    return [name, [type, ({ kept, row }) => sortValue(field, kept, row)]];
  });

const episodes: Table<Episode> = {
  rowsOf: (episode) => [episode],
  columns: {
    episode_id: [TEXT, ({ digest }) => digest.id],
    file: [TEXT, ({ snapshot, row }) => snapshot.origin(row).file],
    line: [COUNT, ({ snapshot, row }) => snapshot.origin(row).line],
    env_id: [TEXT, ({ digest }) => digest.envId],
    task_key: [TEXT, ({ digest }) => digest.task?.key],
    task_index: [TEXT, ({ digest }) => digest.task?.index],
    ...Object.fromEntries(fieldColumns),
  },
};

const OWNER: Table<Owned>["columns"] = {
  episode_id: [TEXT, ({ episode }) => episode.digest.id],
  trace_id: [TEXT, ({ id }) => id],
};

function tracesOf(episode: Episode): Trace[] {
  const { snapshot, kept, row, digest } = episode;
  const ids = kept.tracesOf(row).map((trace) => snapshot.traceId(trace));
  return digest.traces.map((trace, at) => ({ episode, id: ids[at] as string, trace }));
}

const traces: Table<Trace> = {
  rowsOf: tracesOf,
  columns: {
    ...OWNER,
    run: [TEXT, ({ episode }) => episode.snapshot.run(episode.row).name],
    env: [TEXT, ({ episode }) => episode.digest.env],
    kind: [TEXT, ({ episode }) => episode.digest.kind],
    step: [COUNT, ({ episode }) => episode.digest.step],
    task_key: [TEXT, ({ episode }) => episode.digest.task?.key],
    agent: [TEXT, ({ trace }) => trace.agent],
    model: [TEXT, ({ trace }) => trace.model],
    trainable: [FLAG, ({ trace }) => trace.trainable],
    ok: [FLAG, ({ trace }) => trace.ok],
    truncated: [FLAG, ({ trace }) => trace.truncated],
    stop_condition: [TEXT, ({ trace }) => trace.stopCondition],
    dropped: [TEXT, ({ trace }) => trace.dropped],
    reward: [NUMBER, ({ trace }) => (trace.dropped === null ? trace.reward : null)],
    advantage: [NUMBER, ({ trace }) => trace.advantage],
    turns: [COUNT, ({ trace }) => trace.turns],
    input_tokens: [COUNT, ({ trace }) => trace.usage && trace.inputTokens],
    output_tokens: [COUNT, ({ trace }) => trace.usage && trace.outputTokens],
    total_tokens: [COUNT, ({ trace }) => trace.usage && trace.totalTokens],
    cost: [NUMBER, ({ trace }) => trace.usage?.cost],
    judge_cost: [NUMBER, ({ trace }) => trace.extraUsage?.cost],
    agent_seconds: [NUMBER, ({ trace }) => trace.agentSeconds],
    model_seconds: [NUMBER, ({ trace }) => trace.modelSeconds],
  },
};

const values: Table<Owned & { readonly field: string; readonly value: unknown; readonly weight?: number }> = {
  rowsOf: (episode) => [
    ...episode.digest.fields.flatMap(([field, held]) =>
      [held ?? []].flat().map((value) => ({ episode, id: null, field, value })),
    ),
    ...tracesOf(episode).flatMap(({ id, trace: { scores, weights, metrics } }) => [
      ...scores.map(([name, value], at) => ({ episode, id, field: `rewards.${name}`, value, weight: weights[at] })),
      ...metrics.map(([name, value]) => ({ episode, id, field: `metrics.${name}`, value })),
    ]),
  ],
  columns: {
    ...OWNER,
    field: [TEXT, ({ field }) => field],
    number: [NUMBER, ({ value }) => (typeof value === "number" ? value : null)],
    text: [TEXT, ({ value }) => (typeof value === "number" ? null : String(value))],
    weight: [NUMBER, ({ weight }) => weight],
  },
};

const errors: Table<Owned & { readonly error: ErrorDigest }> = {
  rowsOf: (episode) => [
    ...episode.digest.errors.map((error) => ({ episode, id: null, error })),
    ...tracesOf(episode).flatMap(({ id, trace }) => trace.errors.map((error) => ({ episode, id, error }))),
  ],
  columns: {
    ...OWNER,
    level: [TEXT, ({ error }) => error.level],
    type: [TEXT, ({ error }) => error.type],
    status_code: [COUNT, ({ error }) => error.statusCode],
    message: [TEXT, ({ error }) => error.message],
    cause: [TEXT, ({ error }) => error.cause],
  },
};

const TABLES: Record<TableName, Table<unknown>> = { episodes, traces, values, errors } as never;

export async function* table(source: Source, name: TableName, filter: Filter): AsyncGenerator<Uint8Array> {
  if (!Object.hasOwn(TABLES, name)) {
    throw new UsageError(`"${name}" is not a table. Choose from ${Object.keys(TABLES).join(", ")}.`);
  }
  const { rowsOf, columns } = TABLES[name];
  const built = Object.entries(columns).map(([name, [type, read]]) => ({ name, type, read, values: [] as unknown[] }));
  for await (const rows of source.batches({ ...filter, ids: true, whole: true })) {
    for (const row of rows.kept.rows) {
      for (const own of rowsOf({ row, digest: rows.kept.tables.digest(row), ...rows })) {
        for (const { values, read } of built) values.push(read(own) ?? null);
      }
    }
  }
  const types = Object.fromEntries(built.map(({ name, type }) => [name, type]));
  const arrays = Object.fromEntries(built.map(({ name, values }) => [name, values]));
  yield tableToIPC(tableFromArrays(arrays, { types }), { format: "stream" }) as Uint8Array;
}
