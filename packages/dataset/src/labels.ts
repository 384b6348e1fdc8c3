// Verdicts from outside a run, such as a judge's or a colleague's, by episode id.
import { readFile } from "node:fs/promises";
import type { DataField, FieldValue } from "@episodekit/aggregates";
import { parseJson } from "@episodekit/schema/exact";
import { errorMessage, isRecord } from "@episodekit/utils";
import { UsageError } from "./usage-error.ts";

/** The fields `labels.NAME` of each episode, by its id. */
export type Labels = ReadonlyMap<string, readonly DataField[]>;

type Row = readonly [line: number, cells: Readonly<Record<string, unknown>>];

const ID = "episode_id";

/** Reads files of JSON Lines or CSV. Rejects with a `UsageError` that names the place of what it cannot take. */
export async function readLabels(paths: string | readonly string[] = []): Promise<Labels> {
  const labels = new Map<string, DataField[]>();
  for (const path of [paths].flat()) {
    const text = await readText(path);
    for (const [line, { [ID]: given, ...cells }] of /^\s*\{/.test(text)
      ? jsonRows(text, path)
      : await csvRows(text, path)) {
      const id = typeof given === "string" || Number.isSafeInteger(given) ? String(given).trim() : "";
      if (id === "") throw new UsageError(`${path}:${line}: this row has no ${ID}.`);
      const own = labels.get(id) ?? [];
      labels.set(id, own);
      for (const [name, value] of fieldsIn(cells, "labels")) {
        const earlier = own.find(([known]) => known === name);
        if (!earlier) own.push([name, value]);
        else if (JSON.stringify(earlier[1]) !== JSON.stringify(value)) {
          throw new UsageError(
            `${path}:${line}: episode ${id} has ${name} twice, as ${JSON.stringify(earlier[1])} and as ${JSON.stringify(value)}. Remove one, or give each judge a column of its own.`,
          );
        }
      }
    }
  }
  return labels;
}

async function readText(path: string): Promise<string> {
  const bytes = await readFile(path).catch((cause) => {
    throw new UsageError(`Cannot read the labels: ${errorMessage(cause)}`, { cause });
  });
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch (cause) {
    throw new UsageError(`${path} is not UTF-8 text. Save the labels as CSV in UTF-8, or as JSON Lines.`, { cause });
  }
}

function jsonRows(text: string, path: string): Row[] {
  return text.split("\n").flatMap((json, at): Row[] => {
    if (json.trim() === "") return [];
    try {
      const row = parseJson(json);
      return [[at + 1, isRecord(row) ? row : {}]];
    } catch (cause) {
      throw new UsageError(`${path}:${at + 1}: not one JSON object on a line: ${errorMessage(cause)}`, { cause });
    }
  });
}

async function csvRows(text: string, path: string): Promise<Row[]> {
  const { parse } = await import("csv-parse/sync");
  // The header is the first line with a cell `episode_id`, and what stands beside that cell separates the cells.
  const header = /(^|[,;\t]) *"?episode[_ -]?id"? *([,;\t]|$)/im.exec(text);
  if (!header) {
    throw new UsageError(`${path} has no column ${ID}. Labels are CSV with that header, or JSON Lines with that key.`);
  }
  const delimiter = header[1] || header[2] || ",";
  const lines = text.slice(0, header.index).split(/\r\n?|\n/);
  const rows: [line: number, cells: string[]][] = [];
  try {
    parse(text.slice(header.index - (lines.at(-1) ?? "").length), {
      delimiter,
      record_delimiter: ["\r\n", "\n", "\r"],
      trim: true,
      relax_quotes: true,
      relax_column_count: true,
      skip_records_with_empty_values: true,
      on_record: (cells, place) => void rows.push([lines.length - 1 + place.lines, cells]),
    });
  } catch (cause) {
    throw new UsageError(`${path} is not CSV, counting from its header: ${errorMessage(cause)}`, { cause });
  }
  const names = (rows.shift()?.[1] ?? []).map((name) => (/^episode[_ -]?id$/i.test(name) ? ID : name));
  const twice = names.find((name, at) => name !== "" && names.indexOf(name) < at);
  if (twice) throw new UsageError(`${path} has two columns named ${twice}.`);
  const readers = names.map((name, at) =>
    name === ID
      ? String
      : cellReader(
          rows.map(([, cells]) => cells[at] ?? ""),
          delimiter,
        ),
  );
  return rows.map(([line, cells]) => {
    if (cells.slice(names.length).some(Boolean)) {
      throw new UsageError(
        `${path}:${line}: more cells than the header has. Put a cell with "${delimiter}" in quotes.`,
      );
    }
    // A column without a name is the index that pandas writes.
    const named = names.flatMap((name, at) => (name && cells[at] ? [[name, readers[at]?.(cells[at])]] : []));
    return [line, Object.fromEntries(named)];
  });
}

/** How spreadsheets, R and pandas write that a number is missing. */
const MISSING = /^(|#?N\/?A|#[A-Z/0]+[!?]|NaN|null|None|-)$/i;
const TRUTH = /^(true|false)$/i;
/** A leading zero, or more digits than a number holds, makes it a name. */
const NUMBER = /^[-+]?(?!0\d|\d{16})(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i;

/** A column holds numbers, or truth values, only if all its cells do. Where `;` separates cells, `0,5` is a number. */
function cellReader(cells: readonly string[], delimiter: string): (cell: string) => FieldValue | null {
  const withPoint = (cell: string) => (delimiter === ";" ? cell.replace(",", ".") : cell);
  const given = cells.filter((cell) => !MISSING.test(cell));
  if (given.length === 0) return String;
  if (given.every((cell) => TRUTH.test(cell))) return (cell) => (MISSING.test(cell) ? null : /^t/i.test(cell));
  if (!given.every((cell) => NUMBER.test(withPoint(cell)))) return String;
  return (cell) => (MISSING.test(cell) ? null : Number(withPoint(cell)));
}

const isValue = (value: unknown): value is FieldValue =>
  typeof value === "string" || typeof value === "boolean" || Number.isFinite(value);

/** A nested object gives dotted names, and an object in a list its JSON. */
function fieldsIn(holder: Readonly<Record<string, unknown>>, prefix: string): DataField[] {
  return Object.entries(holder).flatMap(([key, value]): DataField[] => {
    const name = `${prefix}.${key}`;
    if (Array.isArray(value)) return [[name, value.map((item) => (isValue(item) ? item : JSON.stringify(item)))]];
    return isRecord(value) ? fieldsIn(value, name) : isValue(value) ? [[name, value]] : [];
  });
}
