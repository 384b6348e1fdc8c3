import type { ProblemItem, SavedRun } from "@episodekit/reader";
import { printable } from "@episodekit/sink";
import { clearProgress } from "./progress.ts";

/**
 * Writes a line of data to stdout, waiting for a slow reader. Resolves to false once the reader has gone.
 * Text from a record must have been through `printable`, or be JSON.
 */
export function print(line: string): Promise<boolean> {
  return write(`${line}\n`);
}

function write(text: string): Promise<boolean> {
  const { stdout } = process;
  if (stdout.isTTY) clearProgress();
  return new Promise((resolve) => {
    if (stdout.write(text, (error) => resolve(!error))) resolve(true);
  });
}

/** Writes a problem, a warning or a note to stderr, with control characters made visible. */
export function warn(message: string): void {
  clearProgress();
  process.stderr.write(`${printable(message, { multiline: true })}\n`);
}

/** Escapes what `JSON.stringify` leaves raw and a terminal obeys, such as the C1 controls. */
const escaped = (json: string) => printable(json, { multiline: true });

export function printJson(json: string): Promise<boolean> {
  return print(escaped(json));
}

/** Prints one line of JSON that is too long to build at once. */
export async function printJsonPieces(pieces: Iterable<string>): Promise<void> {
  for (const piece of pieces) if (!(await write(escaped(piece)))) return;
  await print("");
}

export const counted = (count: number, noun: string) =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : noun.endsWith("ch") ? "es" : "s"}`;

export const describeNonFinite = (numbers: number) =>
  `${counted(numbers, "number")} became null: JSON has no NaN or Infinity.`;

export function noteUnreadFiles(runs: readonly SavedRun[]): void {
  for (const file of runs.flatMap((run) => run.unread ?? [])) {
    warn(`${file} also holds episodes. It is not part of its folder's run, and is read only if you name it.`);
  }
}

/** A problem as `file:line: field: cause`. */
export function formatProblem({ file, line, path, message }: ProblemItem): string {
  return `${file}:${line}: ${path === "" ? "" : `${path}: `}${message}`;
}
