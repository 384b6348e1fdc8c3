import { printable } from "@episodekit/sink";
import { clearProgress } from "./progress.ts";

/**
 * Writes a line of data to stdout, waiting for a slow reader. Resolves to false once the reader has gone.
 * Text from a record must have been through `printable`, or be JSON.
 */
export async function print(line: string): Promise<boolean> {
  const { stdout } = process;
  if (stdout.isTTY) clearProgress();
  return new Promise((resolve) => {
    if (stdout.write(`${line}\n`, (error) => resolve(!error))) resolve(true);
  });
}

/** Writes a problem, a warning or a note to stderr, with control characters made visible. */
export function warn(message: string): void {
  clearProgress();
  process.stderr.write(`${printable(message, { multiline: true })}\n`);
}

/** Prints JSON text, escaping what `JSON.stringify` leaves raw and a terminal obeys, such as the C1 controls. */
export function printJson(json: string): Promise<boolean> {
  return print(printable(json, { multiline: true }));
}

export const counted = (count: number, noun: string) =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : noun.endsWith("ch") ? "es" : "s"}`;

export const describeNonFinite = (numbers: number) =>
  `${counted(numbers, "number")} became null: JSON has no NaN or Infinity.`;
