import { digestEpisode, episodeTotals, summaryTrace, type TraceDigest, taskLabel } from "@episodekit/aggregates";
import type { Episode } from "@episodekit/schema";
import { keyedTraces } from "../trace-keys.ts";
import { traceRows } from "../trace-rows.ts";
import { ContentWriter } from "./content.ts";
import { ATTR } from "./names.ts";
import { makeSpan, type Span, type Sparse, shortHash } from "./span.ts";
import { covering } from "./times.ts";
import { traceSpans } from "./trace-spans.ts";

export interface SpanOptions {
  readonly run: { readonly id: string; readonly name: string; readonly model?: string | undefined };
  /** What an episode's id is unique within. The default is the run's id. */
  readonly idScope?: string | undefined;
  readonly kind?: "train" | "eval" | undefined;
  readonly step?: number | undefined;
  /** In epoch seconds, where to put an episode that has no recorded time. */
  readonly fallbackTime: number;
  /** The default comes from each agent's `base_url`. */
  readonly provider?: string | undefined;
  /** Adds messages, tools and their results, with at most `maxChars` in each piece of text. */
  readonly messages?: { readonly maxChars: number } | undefined;
}

export interface EpisodeSpans {
  readonly episodeId: string;
  readonly traceId: string;
  /** Each comes after its children, as a tracer would end them. */
  readonly spans: readonly Span[];
  /** Whether `maxChars` cut any text. */
  readonly shortened: boolean;
}

/**
 * An episode as one OpenTelemetry trace in the GenAI conventions: a workflow, its agents, and their model and tool
 * calls. Its ids depend only on the episode and `idScope`. Usage is on the model calls alone, so sums count it once.
 */
export function episodeSpans(episode: Episode, options: SpanOptions): EpisodeSpans {
  const { run, idScope = run.id, kind, step, provider, messages } = options;
  const traceId = shortHash(32, idScope, episode.id);
  const digest = digestEpisode(episode, { kind, step });
  const totals = episodeTotals(digest);
  const content = messages && new ContentWriter(messages.maxChars);

  const traces = keyedTraces(episode, options).map(([keys, trace], index) => {
    // A digest has one for each trace, in order.
    const figures = digest.traces[index] as TraceDigest;
    const times = [figures.start, figures.end, ...trace.calls.flatMap(({ time }) => [time.start, time.end])];
    return { trace, times, own: { index, keys, digest: figures } };
  });
  const time = covering(
    traces.flatMap(({ times }) => times),
    options.fallbackTime,
  );
  const children = traces.flatMap(({ trace, times, own }) =>
    traceSpans(trace, { ...own, time: covering(times, time.start), traceId, model: run.model, provider, content }),
  );

  const attributes = {
    [ATTR.workflow]: episode.env.id || null,
    [ATTR.spanKind]: "CHAIN",
    "episodekit.episode.id": episode.id,
    "episodekit.run.id": run.id,
    "episodekit.run.name": run.name,
    "episodekit.kind": digest.kind,
    "episodekit.step": digest.step,
    "episodekit.env": digest.env || null,
    "episodekit.group.id": digest.group,
    "episodekit.task.key": digest.task?.key,
    "episodekit.task.label": digest.task && taskLabel(digest.task),
    "episodekit.reward": totals.reward,
    "episodekit.dropped": totals.dropped,
    "episodekit.truncated": totals.truncated,
    "episodekit.turns": totals.turns,
    ...(content && preview(episode, content)),
  };
  const own = { path: [], operation: "invoke_workflow", subject: episode.env.id, error: totals.failure } as const;
  const root = makeSpan(traceId, { ...own, time, attributes });
  return { episodeId: episode.id, traceId, spans: [...children, root], shortened: content?.shortened ?? false };
}

/** The prompt and answer that stand for an episode, as plain text for a list of traces. */
function preview(episode: Episode, content: ContentWriter): Sparse {
  const summary = summaryTrace(episode);
  const [row] = traceRows({ ...episode, traces: summary ? [summary] : [] });
  return {
    [ATTR.inputText]: row?.prompt && content.text(row.prompt),
    [ATTR.outputText]: row?.reply && content.text(row.reply),
  };
}
