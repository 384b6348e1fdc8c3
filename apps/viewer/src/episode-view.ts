import { type TraceDigest, transcript } from "@episodekit/aggregates";
import { wording } from "@episodekit/aggregates/internal";
import type { Episode, Trace } from "@episodekit/schema";
import type { EpisodeView, TraceView } from "./api.ts";
import { type Entry, toRow } from "./run-index.ts";

/** What the page shows of an episode. Token arrays are left out for their size, and configs for their secrets. */
export function episodeView(entry: Entry, episode: Episode): EpisodeView {
  const { digest, file, line } = entry;
  return {
    row: toRow(entry),
    about: [["file", `${file}:${line}`], ...wording.episodeFields(episode, digest)],
    taskKey: digest.task?.key ?? null,
    errors: episode.errors,
    traces: episode.traces.map((trace, index) => traceView(trace, digest.traces[index] as TraceDigest)),
  };
}

function traceView(trace: Trace, digest: TraceDigest): TraceView {
  return {
    digest,
    passages: transcript(trace),
    answer: trace.root_reply ?? null,
    tools: trace.tools.map((tool) => tool.name),
    errors: wording.traceErrors(trace),
    outcome: wording.traceFields(trace),
  };
}
