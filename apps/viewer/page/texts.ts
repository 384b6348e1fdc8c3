// The texts in which a search can match.
import { messageText, unescapeJson } from "@episodekit/aggregates";
import { isMessageField, textPattern } from "@episodekit/aggregates/tables";
import type { Message, RecordedError } from "@episodekit/schema";
import type { EpisodeView, TraceView } from "../src/api.ts";
import type { Address } from "./address.ts";

/** What to mark in the texts: the search, or else the text of the first condition such as `assistant~sorry`. */
export function markedPattern({ text, where = "" }: Address): RegExp | undefined {
  const conditions = [...where.matchAll(/(?:^|;)\s*([\w.-]+)\s*~\s*(?:"([^"]+)"|([^;]*[^;\s]))/g)];
  const [, , quoted, plain] = conditions.find(([, field = ""]) => isMessageField(field)) ?? [];
  const wanted = text || quoted || plain;
  return wanted ? textPattern(wanted) : undefined;
}

const ofError = ({ type, message, traceback }: RecordedError) => [type, message, traceback ?? ""];

const ofMessage = (message: Message) => [
  message.reasoning_content ?? "",
  messageText(message),
  ...(message.tool_calls ?? []).flatMap((call) => [call.name, unescapeJson(call.arguments)]),
];

export const textsOfTrace = ({ errors, passages, answer, outcome }: TraceView): string[] => [
  ...errors.flatMap(({ error }) => ofError(error)),
  ...passages.flatMap(({ entries }) =>
    entries.flatMap(({ message, unread = [] }) => [...ofMessage(message), ...unread]),
  ),
  answer ?? "",
  ...outcome.map(([, text]) => text),
];

export const textsOfEpisode = ({ errors, prompt, traces }: EpisodeView): string[] => [
  ...errors.flatMap(ofError),
  ...prompt.flatMap(ofMessage),
  ...traces.flatMap(textsOfTrace),
];
