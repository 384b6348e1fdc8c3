import { lastError, type RulesOptions, summaryTrace } from "@episodekit/aggregates";
import { type Episode, patch, type Trace } from "@episodekit/schema";
import { checkListedSize } from "./listed-size.ts";
import { taskIndex } from "./numbers.ts";
import { flatSample, type Sample } from "./sample.ts";
import type { SampleWriter } from "./sample-writer.ts";
import { fitInRequest } from "./size-limit.ts";

/**
 * `oversized`: an episode became a row for each trace, without `native_wrapper`. `dropped`: a row was left out, which
 * happens only with `upstream`.
 */
export type SampleNote = "oversized" | "dropped";

export interface SampleOptions extends RulesOptions {
  /**
   * Gives exactly Python's rows, which lose episodes without traces, an episode's own error, training rows without
   * messages, and all but one advantage of an oversized episode.
   */
  readonly upstream?: boolean | undefined;
  /**
   * An episode whose branches would repeat more text than this is refused before its row is built. 128 MiB by default.
   */
  readonly maxRepeatedBytes?: number | undefined;
  /** Told each time that the rows lose something. */
  readonly onNote?: ((note: SampleNote) => void) | undefined;
}

/** A sample, ready to send. */
export interface SerializedSample {
  readonly sample: Sample;
  /** The sample on one line. A whole one always fits in a request; a per-trace one may still be too large. */
  readonly json: string;
  /** The trace that its flat fields describe. */
  readonly trace: Trace | undefined;
  /** False for the per-trace rows of an episode that was too large, which have no `native_wrapper`. */
  readonly whole: boolean;
}

/** An episode's rows. `rollouts` counts the attempts at each task so far, and is left alone if this throws. */
export function projectEpisode(
  episode: Episode,
  rollouts: Map<string, number>,
  writer: SampleWriter,
  { rules, upstream, maxRepeatedBytes, onNote }: SampleOptions,
): SerializedSample[] {
  const summary = summaryTrace(episode);
  if (!summary && upstream) {
    onNote?.("dropped");
    return [];
  }

  if (summary) checkListedSize([summary], maxRepeatedBytes);

  // As in `build_samples`, only `idx` tells tasks apart, and all tasks without one share a counter.
  const task = String(taskIndex((summary ?? episode).task.data));
  const rolloutNumber = (rollouts.get(task) ?? 0) + 1;
  const flat = (id: string, trace: Trace | undefined) => {
    const sample = flatSample(id, (trace ?? episode).task.data, trace, { rules, rolloutNumber, episodeId: episode.id });
    return upstream || sample.error || !lastError(episode) ? sample : patch(sample, { error: lastError(episode) });
  };

  const index = summary ? episode.traces.indexOf(summary) : null;
  const info = patch(summary?.info ?? {}, { native_wrapper: episode, native_trace_index: index });
  const whole = patch(flat(episode.id, summary), { info });
  const json = fitInRequest(whole, writer.sample(whole));
  if (json === undefined) checkListedSize(episode.traces);

  const rows =
    json !== undefined
      ? [{ sample: whole, json, trace: summary, whole: true }]
      : (summary ? episode.traces : [undefined]).map((trace) => {
          const sample = flat((trace ?? episode).id, trace);
          return { sample, json: writer.sample(sample), trace, whole: false };
        });
  if (json === undefined) onNote?.("oversized");
  rollouts.set(task, rolloutNumber);
  return rows;
}
