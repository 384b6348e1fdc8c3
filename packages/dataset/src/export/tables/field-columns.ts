// The columns that follow a table's own: fields of the registry, each with the value of the row's episode.
import { digestEpisode, type FieldValue } from "@episodekit/aggregates";
import {
  EpisodeTables,
  fieldOf,
  findField,
  isDataField,
  Selection,
  taskFieldNames,
  withContext,
} from "@episodekit/aggregates/tables";
import type { Cell, ColumnType } from "@episodekit/samples";
import type { ExportItem, Settings } from "../format.ts";

/** An episode's value of each field that it has. A list is JSON text. */
export type FieldCells = Map<string, FieldValue>;

/** The fields that become columns without being named. */
const automaticFields = ({ episode }: ExportItem): string[] => taskFieldNames(episode);

/** Field names come from the records, so there is no end to them. */
const MAX_AUTOMATIC_COLUMNS = 200;

const isLabel = (name: string) => name.startsWith("labels.");

/** Makes a function that gives an episode's cells. */
export function fieldReader({ fields = [], rules }: Settings): (item: ExportItem) => FieldCells {
  return (item) => {
    const { episode, kind, step, context } = item;
    let selection: Selection | undefined;
    const cells: FieldCells = new Map();
    const labels = new Map(context.labels);
    for (const name of [...automaticFields(item), ...labels.keys(), ...fields]) {
      let value: FieldValue | readonly FieldValue[] | undefined;
      // A list in the task's data stays a list even if it has one item, which the registry does not tell.
      if (isDataField(name)) value = findField(episode, name);
      else if (isLabel(name)) value = labels.get(name) ?? undefined;
      else {
        selection ??= new Selection(
          new EpisodeTables([withContext(digestEpisode(episode, { rules, kind, step }), context)]),
        );
        const values = [...new Set(fieldOf(name).values(selection, 0))];
        value = values.length > 1 ? values : values[0];
      }
      if (value !== undefined) cells.set(name, typeof value === "object" ? JSON.stringify(value) : value);
    }
    return cells;
  };
}

/** The type of each field's column, which is known only once every episode has been seen. */
export class FieldColumns {
  readonly #types = new Map<string, ColumnType>();

  static typesOf(episodes: readonly FieldCells[]): ReadonlyMap<string, ColumnType> {
    const columns = new FieldColumns();
    for (const cells of episodes) for (const [name, value] of cells) columns.#widen(name, typeOf(value));
    return columns.#types;
  }

  add(types: ReadonlyMap<string, ColumnType>): void {
    for (const [name, type] of types) this.#widen(name, type);
  }

  /** The automatic columns in the order in which they came, then the labels and the named ones, and how many were too many. */
  columns(named: readonly string[], own: object) {
    const unnamed = [...this.#types.keys()].filter((name) => !named.includes(name));
    const automatic = unnamed.filter((name) => !isLabel(name));
    const names = [...automatic.slice(0, MAX_AUTOMATIC_COLUMNS), ...unnamed.filter(isLabel), ...named].filter(
      (name) => !Object.hasOwn(own, name),
    );
    const columns = Object.fromEntries(
      names.map((name) => [name, declaredType(name) ?? this.#types.get(name) ?? "string"]),
    );
    const absent = named.filter((name) => !this.#types.has(name));
    return { columns, absent, leftOut: Math.max(0, automatic.length - MAX_AUTOMATIC_COLUMNS) };
  }

  #widen(name: string, type: ColumnType): void {
    const before = this.#types.get(name) ?? type;
    const areNumbers = [before, type].every((one) => one === "int64" || one === "float64");
    this.#types.set(name, before === type ? type : areNumbers ? "float64" : "string");
  }
}

/** A column of mixed values holds them all as text. */
export const cellOf = (value: FieldValue | undefined, type: ColumnType): Cell =>
  value === undefined ? null : type === "string" ? String(value) : value;

function typeOf(value: FieldValue): ColumnType {
  if (typeof value === "number") return Number.isSafeInteger(value) ? "int64" : "float64";
  return typeof value === "boolean" ? "boolean" : "string";
}

/** A figure keeps its type whatever values this run happens to have. */
function declaredType(name: string): ColumnType | undefined {
  const { type, whole } = fieldOf(name);
  if (type === "number") return whole ? "int64" : "float64";
  return type === "boolean" ? type : undefined;
}
