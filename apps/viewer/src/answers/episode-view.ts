import { type TraceDigest, transcript } from "@episodekit/aggregates";
import { attemptsKey, type EpisodeTables, Selection } from "@episodekit/aggregates/tables";
import type { EpisodeItem } from "@episodekit/reader";
import type { Episode, Message, Trace } from "@episodekit/schema";
import { wording } from "@episodekit/wording";
import type { Entry, EpisodeView, Fields, TraceView } from "../api.ts";
import { toRow } from "./browse.ts";
import { signalsOf } from "./tokens.ts";

/** What the page shows of an episode. Token arrays are left out for their size, and configs for their secrets. */
export function episodeView(
  entry: Entry,
  { episode, file, line }: Pick<EpisodeItem, "episode" | "file" | "line">,
  tables: EpisodeTables,
  row: number,
): EpisodeView {
  const digest = tables.digest(row);
  const prompt = episode.traces.some(({ nodes }) => nodes.length > 0) ? [] : promptOf(episode);
  const fields = wording.episodeFields(episode, digest).filter(([name]) => name !== "prompt");
  const context: Fields = [
    ...(digest.superseded ? [["superseded", "a resume abandoned its step"] as const] : []),
    ...digest.fields.flatMap(([name, value]) => (name.startsWith("labels.") ? [[name, String(value)] as const] : [])),
  ];
  const agents = digest.traces.map(({ agent }) => agent);
  const title = (agent: string, index: number) =>
    agents.indexOf(agent) === agents.lastIndexOf(agent)
      ? agent
      : `${agent} ${agents.slice(0, index + 1).filter((other) => other === agent).length}`;
  return {
    row: toRow(entry, new Selection(tables, [row]), row),
    about: [["file", `${file}:${line}`], ...fields, ...context],
    taskKey: digest.task?.key ?? null,
    group: attemptsKey(tables, row),
    prompt,
    errors: episode.errors,
    traces: episode.traces.map((trace, index) =>
      traceView(trace, digest.traces[index] as TraceDigest, title(trace.agent.name, index)),
    ),
  };
}

function promptOf({ task }: Episode): readonly Message[] {
  const { system_prompt: system, prompt } = task.data;
  return [
    ...(system ? [{ role: "system", content: system }] : []),
    ...(typeof prompt === "string" ? [{ role: "user", content: prompt }] : (prompt ?? [])),
  ];
}

function traceView(trace: Trace, digest: TraceDigest, title: string): TraceView {
  const perToken = trace.nodes.flatMap((node) => node.advantages ?? []).filter((value) => value !== null);
  const mean = perToken.length > 0 ? perToken.reduce((sum, value) => sum + value) / perToken.length : null;
  return {
    title,
    advantage: digest.advantage ?? (digest.dropped == null ? mean : null),
    signals: signalsOf(trace),
    digest,
    passages: transcript(trace),
    answer: trace.root_reply ?? null,
    tools: trace.tools.map((tool) => tool.name),
    errors: wording.traceErrors(trace),
    outcome: wording.traceFields(trace),
  };
}
