import type { RedactOptions } from "@episodekit/redact";
import { createGuardedRedactor, type GuardedRedactor } from "./guarded-redactor.ts";
import { type EpisodeJson, type Prepared, prepare } from "./prepare.ts";

export interface Task {
  readonly episodes: readonly EpisodeJson[];
  /** Absent if redaction is off. The id stands for the settings, which are the same in all of a monitor's tasks. */
  readonly redaction?: { readonly id: string; readonly settings: RedactOptions };
}

const MAX_REDACTORS = 16;
const redactors = new Map<string, GuardedRedactor>();

/**
 * Prepares episodes in a worker thread. It leaves two kinds to the main thread, as undefined: one that fails, whose
 * error would not survive the way back, and one without ids, which depend on the episodes before it.
 */
export default function prepareAll({ episodes, redaction }: Task): (Prepared | undefined)[] {
  const redactor = redaction && redactorOf(redaction);
  return episodes.map((json) => {
    const occurrences = new Map<string, number>();
    try {
      const prepared = prepare(json, { redactor, occurrences });
      return occurrences.size === 0 ? prepared : undefined;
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
