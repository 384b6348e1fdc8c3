// The tables that are made of episodes. Workers encode their rows, which wait in a temporary file until the last
// episode has shown which fields there are.
import { deserialize, serialize } from "node:v8";
import { type Extent, TempFile } from "@episodekit/reader/internal";
import {
  type ColumnType,
  callColumns,
  callRows,
  messageColumns,
  messageRows,
  type TraceRowOptions,
  toolCallColumns,
  toolCallRows,
  traceColumns,
  traceRows,
} from "@episodekit/samples";
import type { Episode } from "@episodekit/schema";
import type { Format } from "../format.ts";
import { cellOf, type FieldCells, FieldColumns, fieldReader } from "./field-columns.ts";
import type { AnyColumns, TableWriter } from "./writers.ts";

interface Table {
  readonly columns: AnyColumns;
  rows(episode: Episode, options: TraceRowOptions): object[];
  readonly needsSpelling?: (episode: Episode) => boolean;
}

export const EPISODE_TABLES = {
  traces: {
    columns: traceColumns,
    rows: traceRows,
    // An answer that is no text is written as JSON, in which `2.0` is not `2`.
    needsSpelling: (episode) =>
      [episode, ...episode.traces].some(({ task }) => task.data.answer != null && typeof task.data.answer !== "string"),
  },
  calls: { columns: callColumns, rows: callRows },
  "tool-calls": { columns: toolCallColumns, rows: toolCallRows },
  messages: { columns: messageColumns, rows: messageRows },
} satisfies Record<string, Table>;

interface EpisodeRows {
  readonly rows: readonly object[];
  readonly cells: FieldCells;
}

/** The rows of consecutive episodes. */
interface Packed {
  readonly count: number;
  readonly types: ReadonlyMap<string, ColumnType>;
  /** A serialized `Unpacked`. */
  readonly bytes: Uint8Array;
}

interface Unpacked<Part> {
  readonly part: Part;
  readonly episodes: readonly (readonly [rows: number, cells: FieldCells])[];
}

export function episodeTable<Part>(table: Table, writer: TableWriter<Part>): Format<EpisodeRows, Packed> {
  const own = { ...table.columns, run_name: "string", run_path: "string" } as const;
  return {
    reading: "with ids",
    needsSpelling: table.needsSpelling,
    rows(settings, onNote) {
      const cellsOf = fieldReader(settings);
      return (item, { name, label, model }) => {
        const { episode, kind, step } = item;
        const rows = table.rows(episode, { rules: settings.rules, kind, step, model });
        if (episode.traces.length === 0) onNote(rows.length > 0 ? "traceless-row" : "no-traces");
        for (const row of rows) Object.assign(row, { run_name: name, run_path: label });
        return [{ rows, cells: cellsOf(item) }];
      };
    },
    pack(episodes) {
      const rows = episodes.flatMap((episode) => episode.rows);
      const unpacked: Unpacked<Part> = {
        part: writer.encode(rows, own),
        episodes: episodes.map((episode) => [episode.rows.length, episode.cells]),
      };
      const types = FieldColumns.typesOf(episodes.map(({ cells }) => cells));
      return [{ count: rows.length, types, bytes: serialize(unpacked) }];
    },
    count: ({ count }) => count,
    async *encode(batches, { fields: named = [] }, output) {
      const file = new TempFile();
      try {
        const stored: Extent[] = [];
        const seen = new FieldColumns();
        for await (const { types, bytes } of batches) {
          seen.add(types);
          stored.push(file.append(bytes));
        }
        const { columns, absent, leftOut } = seen.columns(named, own);
        await output.checkFields(absent);
        output.onNote("field-left-out", leftOut);
        function* parts() {
          for (const extent of stored) yield withFields(deserialize(file.read(extent)), columns, writer);
        }
        yield* writer.write(parts(), { ...own, ...columns });
      } finally {
        file.close();
      }
    },
  };
}

function withFields<Part>({ part, episodes }: Unpacked<Part>, columns: AnyColumns, writer: TableWriter<Part>): Part {
  const types = Object.entries(columns);
  if (types.length === 0) return part;
  const rows = episodes.flatMap(([count, cells]) => {
    const row = Object.fromEntries(types.map(([name, type]) => [name, cellOf(cells.get(name), type)]));
    return Array<object>(count).fill(row);
  });
  return writer.join(part, writer.encode(rows, columns));
}
