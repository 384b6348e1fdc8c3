import { isRawObject } from "../../exact/raw.ts";
import { contentHash } from "../../task-hash.ts";
import { integer } from "../values.ts";
import { isRow, isSample } from "./row.ts";

/** What a classic row that is numbered by `id` says of its task. */
export interface NumberedRow {
  readonly id: number;
  /** Hashes of what the task asked, with and without `info`, which some environments change as a rollout runs. */
  readonly content: string;
  readonly contentWithInfo: string;
}

/** Undefined for a record that is not a classic row with an `id` in place of an `example_id`. */
export function numberedRow(record: unknown): NumberedRow | undefined {
  if (!isRawObject(record) || record.example_id != null || !isRow(record) || isSample(record)) return undefined;
  // verifiers always saved both halves, so a row without them is of another script, whose ids are right.
  if (!("prompt" in record && "completion" in record)) return undefined;
  const id = integer(record.id);
  if (id === undefined || id < 0) return undefined;
  const content = contentHash([record.prompt, record.answer, record.task]);
  return { id, content, contentWithInfo: contentHash([content, record.info]) };
}

export interface RowTasks {
  /** The task of each row, or undefined if the ids name the tasks. */
  readonly tasks?: (number | undefined)[];
  /** Whether the rows fit another grouping just as well. */
  readonly guessed?: boolean;
}

/**
 * Works out the task of each row of a file. An undefined row is an unreadable line. `examples` is the `num_examples` of
 * the run's metadata.
 *
 * From August to October 2025, verifiers ran the whole dataset once for each rollout but gave row i the id
 * `i // rollouts`, so row i is of task `i % examples`. Other writers' ids are right, so the rows' contents decide.
 */
export function tasksOfRows(lines: readonly (NumberedRow | undefined)[], examples?: number): RowTasks {
  const ids = lines.map((row) => row?.id);
  const rows = lines.filter((row) => row !== undefined);
  const positions = writtenPositions(lines);
  const highestId = rows.at(-1)?.id ?? 0;
  const sizes = [examples ?? 0, highestId + 1].filter((size) => size > highestId);

  for (const field of ["contentWithInfo", "content"] as const) {
    const contents = lines.map((row) => row?.[field]);
    const idsFit = determines(ids, contents);
    const allAlike = rows.every((row) => row[field] === rows[0]?.[field]);
    // Before its first repeat, a file that was cut short fits any size, so a size at which it repeats comes first.
    const repeating = sizes.filter((size) => allAlike || size < rows.length);
    for (const size of idsFit ? repeating : [...repeating, ...sizes]) {
      const tasks = positions?.map((position) => position % size);
      if (tasks && determines(tasks, contents)) return { tasks, guessed: idsFit && !sameGroups(tasks, ids) };
    }
    if (idsFit) return {};
  }

  // The file has been cut, filtered or joined to another, so only its contents are left to go by.
  const contents = lines.map((row) => row?.content);
  if (!positions && determines(contents, ids)) return {};
  const numbers = new Map([...new Set(rows.map((row) => row.content))].map((content, index) => [content, index]));
  // With more prompts than ids, the ids may instead be right, of tasks whose prompt changes from one attempt to the next.
  const guessed = positions !== undefined && numbers.size > highestId + 1;
  return { tasks: lines.map((row) => row && numbers.get(row.content)), guessed };
}

/** Where each row stood as it was written, allowing for lost lines. Undefined unless the ids run 0, 0, 1, 1 or the like. */
function writtenPositions(lines: readonly (NumberedRow | undefined)[]): number[] | undefined {
  let [rollouts, repeats, previous] = [0, 0, -1];
  for (const row of lines) {
    if (!row) continue;
    if (row.id < previous) return undefined;
    repeats = row.id === previous ? repeats + 1 : 1;
    rollouts = Math.max(rollouts, repeats);
    previous = row.id;
  }
  if (rollouts < 2) return undefined;

  let position = -1;
  return lines.map((row) => {
    position++;
    if (row) position = Math.min(Math.max(position, row.id * rollouts), (row.id + 1) * rollouts - 1);
    return position;
  });
}

function sameGroups(tasks: readonly number[], ids: readonly (number | undefined)[]): boolean {
  const ofRows = tasks.map((task, index) => (ids[index] === undefined ? undefined : task));
  return determines(ofRows, ids) && determines(ids, ofRows);
}

/** Whether the rows that share a key also share a value. */
function determines(keys: readonly unknown[], values: readonly unknown[]): boolean {
  const seen = new Map<unknown, unknown>();
  return values.every((value, index) => {
    if (value === undefined) return true;
    if (!seen.has(keys[index])) seen.set(keys[index], value);
    return seen.get(keys[index]) === value;
  });
}
