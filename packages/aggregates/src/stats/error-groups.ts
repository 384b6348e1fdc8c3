import type { ErrorDigest } from "../digest/errors.ts";
import { allErrors, fatalErrors } from "../digest/failure.ts";
import type { Selection } from "../tables/selection.ts";
import { entry, increment } from "./maps.ts";

/** Messages can differ without end. Past this many causes of a type, a new one is counted under the type alone. */
const MAX_CAUSES = 100;

/** The errors that share a cause. */
export interface ErrorGroup {
  /** The type, the status and the message with `#` for its numbers and ids. The `error` filter accepts it. */
  readonly cause: string;
  readonly type: string;
  readonly status_code: number | null;
  /** The start of the first such message, and the episode that has it. */
  readonly message: string;
  readonly episode_id: string;
  /** How many episodes met it, and how many of those it failed. In the others, the agent that met it ended ok. */
  readonly episodes: number;
  readonly failed: number;
  /** How many times it was recorded on an episode, on a trace and on a call. */
  readonly on_episodes: number;
  readonly on_traces: number;
  readonly on_calls: number;
}

type Counted = { -readonly [Name in keyof ErrorGroup]: ErrorGroup[Name] };

/** Those that failed the most episodes come first. `idOf` gives the id of the episode at a row. */
export function errorGroups(selection: Selection, idOf: (row: number) => string): ErrorGroup[] {
  const groups = new Map<string, Counted>();
  const causesByType = new Map<string, number>();

  function groupOf(error: ErrorDigest, row: number): Counted {
    const known = groups.get(error.cause);
    if (known) return known;
    increment(causesByType, error.type);
    const { cause, type, statusCode, message } =
      (causesByType.get(error.type) as number) <= MAX_CAUSES
        ? error
        : { ...error, cause: error.type, statusCode: null, message: "(other messages)" };
    const counts = { episodes: 0, failed: 0, on_episodes: 0, on_traces: 0, on_calls: 0 };
    const make = () => ({ cause, type, status_code: statusCode, message, episode_id: idOf(row), ...counts });
    return entry(groups, cause, make);
  }

  for (const row of selection.withErrors().rows) {
    const outcome = selection.outcome(row);
    const errors = allErrors(outcome);
    const groupsOf = (some: readonly ErrorDigest[]) => new Set(some.map((error) => groupOf(error, row)));
    for (const error of errors) groupOf(error, row)[`on_${error.level}s`]++;
    for (const group of groupsOf(errors)) group.episodes++;
    for (const group of groupsOf(fatalErrors(outcome))) group.failed++;
  }
  return [...groups.values()].sort((a, b) => b.failed - a.failed || b.episodes - a.episodes);
}
