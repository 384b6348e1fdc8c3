import type { RedactOptions } from "@episodekit/redact";
import { createGuardedRedactor, type GuardedRedactor } from "./guarded-redactor.ts";
import { type Prepared, prepare } from "./prepare.ts";

export interface Task {
  readonly lines: readonly Uint8Array[];
  /** Absent if redaction is off. The id stands for the settings, which are the same in all of a monitor's tasks. */
  readonly redaction?: { readonly id: string; readonly settings: RedactOptions };
}

/** The line is left out if it is unchanged, since the main thread still has it. */
export type TaskResult = (Omit<Prepared, "line"> & { readonly line: Uint8Array | undefined }) | undefined;

const MAX_REDACTORS = 16;
const redactors = new Map<string, GuardedRedactor>();

/**
 * Prepares episodes in a worker thread. It leaves two kinds to the main thread, as undefined: one that fails, whose
 * error would not survive the way back, and one without ids, which depend on the episodes before it.
 */
export default function prepareAll({ lines, redaction }: Task): TaskResult[] {
  const redactor = redaction && redactorOf(redaction);
  return lines.map((line) => {
    const occurrences = new Map<string, number>();
    try {
      const prepared = prepare(line, { redactor, occurrences });
      if (occurrences.size > 0) return undefined;
      return prepared.line === line ? { ...prepared, line: undefined } : prepared;
    } catch {
      return undefined;
    }
  });
}

function redactorOf({ id, settings }: NonNullable<Task["redaction"]>): GuardedRedactor {
  const redactor = redactors.get(id) ?? createGuardedRedactor(settings);
  if (redactors.size > MAX_REDACTORS) redactors.clear();
  redactors.set(id, redactor);
  return redactor;
}
