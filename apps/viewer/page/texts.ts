// The texts in which a search can match.
import { messageText } from "@episodekit/aggregates";
import type { Message, RecordedError } from "@episodekit/schema";
import type { EpisodeView, TraceView } from "../src/api.ts";

const ofError = ({ type, message, traceback }: RecordedError) => [type, message, traceback ?? ""];

const ofMessage = (message: Message) => [
  message.reasoning_content ?? "",
  messageText(message),
  ...(message.tool_calls ?? []).flatMap((call) => [call.name, call.arguments]),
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
