import { digestEpisode, episodeModel, episodeTotals, taskLabel, transcript } from "@episodekit/aggregates";
import type { ContentPart, Episode, Message } from "@episodekit/schema";
import type { EpisodeBatch } from "@episodekit/sink";

/** The batch with a row of W&B's table as each line, in place of the whole episode. */
export function asTable(batch: EpisodeBatch): EpisodeBatch {
  const lines = batch.episodes.map((episode) => `${JSON.stringify(tableRow(episode, batch))}\n`);
  return { ...batch, jsonl: () => new TextEncoder().encode(lines.join("")) };
}

function tableRow(episode: Episode, { kind, step }: EpisodeBatch) {
  const digest = digestEpisode(episode, { kind, step });
  const { reward, failure, truncated, turns, totalTokens } = episodeTotals(digest);
  return {
    id: episode.id,
    kind,
    step: step ?? null,
    env: episode.env.name || episode.env.id,
    task: digest.task && taskLabel(digest.task),
    model: episodeModel(episode) ?? null,
    reward,
    ok: episode.ok,
    error: failure && `${failure.type}: ${failure.message}`,
    truncated,
    turns,
    tokens: totalTokens,
    transcript: transcriptText(episode),
  };
}

function transcriptText({ traces }: Episode): string {
  const blocks = traces.flatMap((trace) => [
    ...(traces.length > 1 ? [`=== ${trace.agent.name} ===`] : []),
    ...transcript(trace).flatMap(({ branch, entries }) => [
      ...(branch && branch.of > 1 ? [`--- branch ${branch.number} ---`] : []),
      ...entries.map(({ message }) => messageBlock(message)),
    ]),
  ]);
  return blocks.join("\n\n");
}

function messageBlock({ role, reasoning_content, content, tool_calls }: Message): string {
  const partText = (part: ContentPart) => part.text ?? `[${part.type}]`;
  const lines = [
    `[${role}]`,
    reasoning_content && `<reasoning>${reasoning_content}</reasoning>`,
    ...(typeof content === "string" ? [content] : (content ?? []).map(partText)),
    ...(tool_calls ?? []).map((call) => `${call.name}(${call.arguments})`),
  ];
  return lines.filter(Boolean).join("\n");
}
