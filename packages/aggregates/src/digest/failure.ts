import type { Episode } from "@episodekit/schema";
import { type ErrorDigest, errorsOf } from "./errors.ts";

/** How an episode or a trace ended. Their digests fit this. */
interface Outcome {
  readonly ok: boolean;
  readonly errors: readonly ErrorDigest[];
}

export interface EpisodeOutcome extends Outcome {
  readonly traces: readonly Outcome[];
}

/**
 * Why an episode failed: the error that ended a trace, else the episode's own last one, else a call's. Null if it is ok.
 */
export function episodeFailure(episode: Episode): ErrorDigest | null {
  if (episode.ok) return null;
  const traces = episode.traces.map((trace) => ({ ok: trace.ok, errors: errorsOf(trace) }));
  return failureOf({ ok: false, errors: errorsOf(episode), traces });
}

/** `episodeFailure` for a digest. */
export function failureOf(episode: EpisodeOutcome): ErrorDigest | null {
  if (episode.ok) return null;
  const errors = fatalErrors(episode);
  const lastOn = (level: ErrorDigest["level"]) => errors.findLast((error) => error.level === level);
  return errorThatEndedTrace(episode) ?? lastOn("episode") ?? lastOn("trace") ?? lastOn("call") ?? null;
}

/**
 * A trace's error comes before the episode's own, which may be its consequence or those of earlier attempts. A trace
 * that failed only because its episode did holds `EpisodeFailed`, or a copy of the episode's error.
 */
function errorThatEndedTrace({ errors, traces }: EpisodeOutcome): ErrorDigest | undefined {
  return traces
    .flatMap((trace) => (trace.ok ? [] : (trace.errors.findLast(({ level }) => level === "trace") ?? [])))
    .findLast(({ type, cause }) => type !== "EpisodeFailed" && cause !== errors.at(-1)?.cause);
}

/** The errors that a failed episode did not recover from: its own, and those of its failed traces. */
export function fatalErrors({ ok, errors, traces }: EpisodeOutcome): readonly ErrorDigest[] {
  return ok ? [] : errors.concat(traces.flatMap((trace) => (trace.ok ? [] : trace.errors)));
}

/** An episode's own errors, then those of each trace and its calls. */
export function allErrors({ errors, traces }: EpisodeOutcome): readonly ErrorDigest[] {
  return errors.concat(traces.flatMap((trace) => trace.errors));
}
